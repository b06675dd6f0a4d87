// Has Luanti's own server read an export, and generate through the mod. `./dev readers` runs it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import dgram from "node:dgram";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, test } from "node:test";

import { NbtCompound, NbtFile, NbtInt, NbtList, NbtString } from "deepslate/nbt";
import minecraftData from "minecraft-data";

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "terrane luanti мир-"));
after(() => fs.rmSync(scratch, { recursive: true }));
fs.mkdirSync(`${scratch}/plugins`);
const installed = path.join(path.dirname(process.env.TERRANE), "..");
const terrane = (...words) => JSON.parse(execFileSync(process.env.TERRANE, [...words, "--json"], { stdio: "pipe" }));
const mirrored = ([x, y, z]) => [x, y, -1 - z];

async function freePort() {
  const socket = dgram.createSocket("udp4");
  await new Promise((done) => socket.bind(0, "127.0.0.1", done));
  const { port } = socket.address();
  await new Promise((done) => socket.close(done));
  return port;
}

/** Runs the server on a world, and returns its report on a box of Terrane's, with `nodeAt` for Terrane's coordinates. */
async function serve(folder, box, chests) {
  const [x0, y0, z0, x1, y1, z1] = box;
  const job = { low: [x0, y0, -1 - z1], high: [x1, y1, -1 - z0], chests: chests?.map(mirrored) };
  fs.writeFileSync(path.join(folder, "job.json"), JSON.stringify(job));
  fs.cpSync("luanti.lua", path.join(folder, "worldmods/check/init.lua"));
  fs.writeFileSync(path.join(folder, "worldmods/check/mod.conf"), "name = check\n");
  const settings = path.join(scratch, "minetest.conf");
  fs.writeFileSync(settings, `${fs.readFileSync("luanti.conf")}terrane.library = ${installed}/lib/libterrane.so.1\nterrane.plugins = ${scratch}/plugins\n`);
  execFileSync("minetestserver", ["--world", folder, "--config", settings, "--port", `${await freePort()}`, "--logfile", `${folder}.log`], {
    env: { HOME: scratch, PATH: process.env.PATH },
    stdio: "pipe",
    timeout: 300_000,
  });
  const report = JSON.parse(fs.readFileSync(path.join(folder, "result.json")));
  const nodes = fs.readFileSync(path.join(folder, "nodes.bin"));
  report.log = fs.readFileSync(`${folder}.log`, "utf8");
  report.nodeAt = (x, y, z) => {
    const at = 3 * (x - x0 + (x1 - x0 + 1) * (y - y0 + (y1 - y0 + 1) * (z1 - z)));
    return report.names[nodes.readUInt16LE(at)] + (nodes[at + 2] ? ` ${nodes[at + 2]}` : "");
  };
  assert.equal(report.unknown, null);
  assert.equal(report.wrong_light, null);
  return report;
}

/** Each way makes a folder that shows a Terrane world in Luanti, with those rules. */
const ways = {
  "an export": (world, box, rules = "") => {
    fs.writeFileSync(`${world} rules`, rules);
    terrane("export", world, `${world} export`, "--format", "luanti", "--box", box.join(), "--nodes", `${world} rules`);
    return `${world} export`;
  },
  "the mod": (world, box, rules = "") => {
    const folder = `${world} live`;
    fs.cpSync(path.join(installed, "share/terrane/examples/luanti"), path.join(folder, "worldmods"), { recursive: true });
    fs.writeFileSync(path.join(folder, "world.mt"), `gameid = minetest\nterrane.world = ${world}\n`);
    fs.writeFileSync(path.join(folder, "terrane_nodes.txt"), rules);
    return folder;
  },
};

/** Calls `visit(x, y, z, state)` for each block, as a schematic of the box has it. */
function forEachBlock(world, box, visit) {
  terrane("export", world, `${world}.schem`, "--box", box.join(), "--force");
  const root = NbtFile.read(new Uint8Array(fs.readFileSync(`${world}.schem`))).root;
  const states = [];
  root.getCompound("Palette").forEach((state, number) => (states[number.getAsNumber()] = state));
  assert.ok(states.length <= 128, "each block takes one byte");
  const blocks = root.getByteArray("BlockData");
  let at = 0;
  for (let y = box[1]; y <= box[4]; ++y)
    for (let z = box[2]; z <= box[5]; ++z)
      for (let x = box[0]; x <= box[3]; ++x) visit(x, y, z, states[blocks.get(at++).getAsNumber()]);
}

const hills = path.join(scratch, "hills");
const hillsBox = [-40, -64, -27, 57, 319, 70];
terrane("new", hills, "--seed", "2");
terrane("set", hills, "--spawn", "5,-9");
terrane("edit", hills, "lake", "--at", "30,40", "--radius", "16", "--level", `${terrane("ground", hills, "--at", "30,40").y - 1}`);
const fill = (box, block) => terrane("edit", hills, "fill", "--box", box, "--block", block);
// A roof far above the land shades chunks that the server makes at other times.
fill("-30,250,20,10,250,60", "stone");
fill("-5,200,-5,20,206,8", "stone_bricks");
fill("-4,201,-4,19,205,7", "air");
fill("2,206,2,3,206,3", "glass");
fill("8,206,2,9,206,3", "oak_leaves");
// Luanti's +z is north. A facedir counts quarter turns of a node's back from there; a wallmounted value names its support.
const furniture = [
  ["oak_stairs[facing=north]", "stairs:stair_wood"],
  ["oak_stairs[facing=east]", "stairs:stair_wood 1"],
  ["stone_brick_stairs[facing=south]", "stairs:stair_stonebrick 2"],
  ["chest[facing=west]", "default:chest 1"],
  ["wall_torch[facing=south]", "default:torch_wall 4"],
  ["oak_log[axis=x]", "default:tree 12"],
  ["spruce_door[facing=west,half=lower,hinge=right]", "doors:door_wood_b 3"],
  ["red_bed[facing=east,part=head]", "beds:bed_top 1"],
  ["birch_fence_gate[facing=east]", "doors:gate_aspen_wood_closed 1"],
  ["glowstone", "default:meselamp"],
  ["sponge", "default:mese"],
];
furniture.forEach(([block], index) => fill(`${2 * index - 3},201,-2,${2 * index - 3},201,-2`, block));
const known = {
  air: "air", stone: "default:stone", dirt: "default:dirt", grass_block: "default:dirt_with_grass", sand: "default:sand",
  water: "default:water_source", oak_leaves: "default:leaves", coal_ore: "default:stone_with_coal", glass: "default:glass",
};

for (const [way, prepare] of Object.entries(ways))
  test(`through ${way}, the server has each node where Terrane has its block, lit as it would light it`, async () => {
    const report = await serve(prepare(hills, hillsBox, "sponge = default:mese"), hillsBox, [[3, 201, -2]]);
    const nodes = new Map();
    const counts = {};
    forEachBlock(hills, hillsBox, (x, y, z, state) => {
      const node = report.nodeAt(x, y, z);
      if (!nodes.has(state)) nodes.set(state, node);
      if (nodes.get(state) !== node) assert.fail(`${state} at ${x},${y},${z} is ${node}, and elsewhere ${nodes.get(state)}`);
      const name = state.split("[")[0];
      if (node !== "air") counts[name] = (counts[name] ?? 0) + 1;
    });
    const counted = {};
    for (const [state, count] of Object.entries(terrane("count", hills, "--box", hillsBox.join()).blocks))
      counted[state.split("[")[0]] = (counted[state.split("[")[0]] ?? 0) + count;
    assert.deepEqual(counts, counted);
    for (const [block, node] of Object.entries(known))
      assert.equal([...nodes].find(([state]) => state.split("[")[0] === `minecraft:${block}`)?.[1], node, block);
    assert.deepEqual(furniture.map((_, index) => report.nodeAt(2 * index - 3, 201, -2)), furniture.map(([, node]) => node));
    assert.ok(Object.keys(report.levels).length > 30, "there is sun, shade and lamplight to compare");
    assert.deepEqual(report.inventories, [32]);
    assert.deepEqual(report.spawn, [5, terrane("ground", hills, "--at", "5,-9").y + 0.5, 8]);
  });

/** Makes a world in which each block is the lid of a shaft in stone, so that the light under it shows how it passes light. */
function lidsOf(name, blocks) {
  const ints = (...numbers) => new NbtList(numbers.map((number) => new NbtInt(number)));
  const compound = (members) => new NbtCompound(new Map(Object.entries(members)));
  const file = NbtFile.create({ compression: "gzip" });
  const placed = (x, y, z, state) => compound({ pos: ints(x, y, z), state: new NbtInt(state) });
  file.root = compound({
    DataVersion: new NbtInt(3953),
    size: ints(80, 3, 80),
    palette: new NbtList([...blocks, "minecraft:air", "minecraft:stone"].map((block) => compound({ Name: new NbtString(block) }))),
    blocks: new NbtList(blocks.flatMap((_, index) => {
      const [x, z] = [2 * (index % 40), 2 * Math.floor(index / 40)];
      return [placed(x, 0, z, blocks.length + 1), placed(x, 1, z, blocks.length), placed(x, 2, z, index)];
    })),
  });
  const world = path.join(scratch, name);
  fs.writeFileSync(`${world}.nbt`, file.write());
  terrane("new", world, "--generator", "flat");
  terrane("edit", world, "fill", "--box", "-1,100,-1,80,102,80", "--block", "stone");
  terrane("import", world, `${world}.nbt`, "--at", "0,100,0");
  return world;
}

test("every block of Minecraft, and every node of Minetest Game, becomes a node that the game has and is lit as one", async () => {
  const box = [-1, 100, -1, 80, 110, 80];
  const vanilla = lidsOf("vanilla", minecraftData("1.21").blocksArray.map((block) => `minecraft:${block.name}`));
  const { registered, names } = await serve(ways["an export"](vanilla, box), box);
  assert.ok(Object.keys(names).length > 100);
  // These exist only for a moment, while something burns.
  const lasting = registered.filter((name) => name.includes(":") && !name.startsWith("tnt:"));
  const report = await serve(ways["an export"](lidsOf("nodes", lasting), box), box);
  assert.deepEqual(lasting.map((_, index) => report.nodeAt(2 * (index % 40), 102, 2 * Math.floor(index / 40))), lasting);
});

test("land on which a generator failed is made once it is mended", async () => {
  const box = [0, 50, 0, 100, 70, 40];
  const world = path.join(scratch, "failing");
  const saveScript = (fault) => fs.writeFileSync(`${scratch}/plugins/failing.lua`, `return { id = "failing", create = function(world)
    local stone = world:block("stone")
    return function(tile) if tile.x == 64 then ${fault} end tile:layers(tile.min_y, 64, stone) end end }`);
  saveScript('error("out of rock")');
  terrane("new", world, "--generator", "failing", "--plugin-dir", `${scratch}/plugins`);
  const folder = ways["the mod"](world, box);
  await assert.rejects(serve(folder, box), /out of rock/);
  saveScript("");
  const report = await serve(folder, box);
  for (let x = 0; x <= 100; x += 10) assert.equal(report.nodeAt(x, 60, 20), "default:stone");
});

test("the mod replaces a node that the game lacks", async () => {
  const box = [-1, 100, -1, 8, 110, 8];
  const report = await serve(ways["the mod"](lidsOf("lacking", ["minecraft:dirt"]), box, "dirt = other:soil"), box);
  assert.equal(report.nodeAt(0, 102, 0), "default:dirt");
  assert.match(report.log, /the game lacks the node other:soil, so minecraft:dirt becomes default:dirt/);
});
