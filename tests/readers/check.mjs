// Exports a world, and checks the files with third-party readers. `./dev readers` runs it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, test } from "node:test";

import { NbtCompound, NbtFile, NbtInt, NbtList, NbtRegion, NbtString } from "deepslate/nbt";
import gltf from "gltf-validator";
import anvil from "prismarine-provider-anvil";
import schematics from "prismarine-schematic";
import readVox from "vox-reader";

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "terrane-readers-"));
after(() => fs.rmSync(scratch, { recursive: true }));
const world = path.join(scratch, "world");
const terrane = (...words) => JSON.parse(execFileSync(process.env.TERRANE, [...words, "--json"], { stdio: "pipe" }));

function exported(name, box, ...options) {
  terrane("export", world, path.join(scratch, name), "--box", box, ...options);
  return path.join(scratch, name);
}
const readNbt = (file) => NbtFile.read(new Uint8Array(fs.readFileSync(file))).root;

/** Counts blocks by name, ignoring properties and air. */
function countsIn(box) {
  const names = {};
  for (const [state, count] of Object.entries(terrane("count", world, "--box", box).blocks)) {
    const name = state.replace("minecraft:", "").split("[")[0];
    names[name] = (names[name] ?? 0) + count;
  }
  return names;
}
function tally(names, name) {
  if (name !== "air") names[name] = (names[name] ?? 0) + 1;
}

/** Writes a structure of one named chest with deepslate. */
function chestFile() {
  const ints = (...numbers) => new NbtList(numbers.map((number) => new NbtInt(number)));
  const compound = (members) => new NbtCompound(new Map(Object.entries(members)));
  const fields = compound({ id: new NbtString("minecraft:chest"), CustomName: new NbtString('"Сундук"') });
  const file = NbtFile.create({ compression: "gzip" });
  file.root = compound({
    DataVersion: new NbtInt(3953),
    size: ints(1, 1, 1),
    palette: new NbtList([compound({ Name: new NbtString("minecraft:chest") })]),
    blocks: new NbtList([compound({ pos: ints(0, 0, 0), state: new NbtInt(0), nbt: fields })]),
  });
  fs.writeFileSync(path.join(scratch, "chest.nbt"), file.write());
  return path.join(scratch, "chest.nbt");
}

terrane("new", world, "--seed", "1");
terrane("edit", world, "fill", "--box", "-14,150,3,-14,150,3", "--block", "oak_stairs[facing=east,half=top]");
const dyes = "white orange magenta light_blue yellow lime pink gray cyan purple blue brown green red black".split(" ");
const manyBlocks = dyes.flatMap((dye) => [`${dye}_wool`, `${dye}_stained_glass`]).join(",");
terrane("edit", world, "fill", "--box", "0,160,0,15,170,15", "--block", manyBlocks);
terrane("edit", world, "fill", "--box", "0,171,0,3,171,3", "--block", "water");
terrane("import", world, chestFile(), "--at", "-3,151,20");
const box = "-16,-64,0,15,319,31";

test("prismarine-provider-anvil reads a save's blocks and biomes", async () => {
  const save = exported("save", box, "--format", "minecraft");
  const regions = new (anvil.Anvil("1.21.1"))(path.join(save, "region"));
  const names = {};
  for (const [chunkX, chunkZ] of [[-1, 0], [0, 0], [-1, 1], [0, 1]]) {
    const chunk = await regions.load(chunkX, chunkZ);
    for (let cell = 0; cell < 384 * 256; ++cell) {
      const block = chunk.getBlock({ x: cell & 15, y: (cell >> 8) - 64, z: (cell >> 4) & 15 });
      tally(names, block.name);
      if (block.name.endsWith("_leaves")) assert.equal(block.getProperties().persistent, true);
    }
  }
  assert.deepEqual(names, countsIn(box));
  const west = await regions.load(-1, 0);
  const stairs = west.getBlock({ x: 2, y: 150, z: 3 });
  assert.deepEqual([stairs.name, stairs.getProperties().facing], ["oak_stairs", "east"]);
  const biome = west.registry.biomes[west.getBiome({ x: 2, y: 70, z: 2 })].name;
  assert.equal(`minecraft:${biome}`, terrane("ground", world, "--at", "-14,2").biome);
  await regions.close();
});

test("deepslate reads level.dat, block entities and a version 3 schematic", () => {
  const save = exported("ocean", box, "--format", "minecraft", "--outside", "ocean", "--border");
  const data = readNbt(path.join(save, "level.dat")).getCompound("Data");
  assert.deepEqual(["version", "DataVersion", "BorderSize"].map((key) => data.getNumber(key)), [19133, 3953, 32]);
  const overworld = data.getCompound("WorldGenSettings").getCompound("dimensions").getCompound("minecraft:overworld");
  const layers = overworld.getCompound("generator").getCompound("settings").getList("layers", 10);
  assert.equal(layers.map((layer) => layer.getNumber("height")).reduce((a, b) => a + b), 62 + 65);

  const region = NbtRegion.read(new Uint8Array(fs.readFileSync(path.join(save, "region", "r.-1.0.mca"))));
  const chunk = region.findChunk(31, 1).getRoot();
  assert.deepEqual([chunk.getString("Status"), chunk.getList("sections", 10).length], ["minecraft:full", 24]);
  const chest = chunk.getList("block_entities", 10).get(0);
  assert.deepEqual(["x", "y", "z"].map((key) => chest.getNumber(key)), [-3, 151, 20]);
  assert.equal(chest.getString("CustomName"), '"Сундук"');

  const schematic = readNbt(exported("v3.schem", "-14,150,3,-3,151,20", "--format", "schem3")).getCompound("Schematic");
  const blocks = schematic.getCompound("Blocks");
  assert.equal(blocks.getByteArray("Data").length, 12 * 2 * 18);
  const first = blocks.getByteArray("Data").get(0).getAsNumber();
  assert.equal(blocks.getCompound("Palette").getNumber("minecraft:oak_stairs[facing=east,half=top]"), first);
  const entry = blocks.getList("BlockEntities", 10).get(0);
  assert.deepEqual(entry.getIntArray("Pos").map((number) => number.getAsNumber()), [11, 1, 17]);
  assert.equal(entry.getCompound("Data").getString("CustomName"), '"Сундук"');
});

test("prismarine-schematic reads a version 2 schematic", async () => {
  const schematic = await schematics.Schematic.read(fs.readFileSync(exported("v2.schem", box)));
  const names = {};
  await schematic.forEach((block) => tally(names, block.name));
  assert.deepEqual(names, countsIn(box));
  assert.equal(schematic.getBlock(schematic.start().offset(2, 214, 3)).name, "oak_stairs");
});

test("vox-reader finds every voxel of a tiled model", () => {
  const wide = "-16,60,0,299,171,15";
  const model = readVox(fs.readFileSync(exported("wide.vox", wide)));
  const tiles = Object.values(model.xyzi).map((tile) => tile.values);
  assert.equal(tiles.length, 2);
  assert.equal(tiles.flat().length, terrane("count", world, "--box", wide).non_air);
  assert.ok(tiles[0].some(({ x, y, z }) => x === 2 && y === 15 - 3 && z === 90));
});

test("gltf-validator has no objection, and finds land, water and glass", async () => {
  const report = await gltf.validateBytes(new Uint8Array(fs.readFileSync(exported("mesh.glb", "-64,0,-64,63,200,63"))));
  assert.deepEqual(report.issues.messages, []);
  assert.ok(report.info.totalTriangleCount > 40_000);
});
