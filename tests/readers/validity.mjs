// Exports worlds of every generator and tool for three releases, and validates their contents against minecraft-data.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, test } from "node:test";

import { NbtFile, NbtRegion, NbtTag } from "deepslate/nbt";
import minecraftData from "minecraft-data";

const releases = ["1.18.2", "1.21", "26.1"];
const newest = minecraftData(releases.at(-1));
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "terrane-validity-"));
after(() => fs.rmSync(scratch, { recursive: true }));
const terrane = (...words) => JSON.parse(execFileSync(process.env.TERRANE, [...words, "--json"], { stdio: "pipe" }));
const stripNamespace = (id) => id.match(/^minecraft:(.*)/)?.[1];

/** The first pattern that a block's name matches gives its block entity, which minecraft-data does not list. */
const blockEntityRules = [
  [/^(piston_head|moving_piston)$/, null],
  [/_hanging_sign$/, "hanging_sign"],
  [/_(head|skull)$/, "skull"],
  [/copper_chest$/, "chest"],
  [/^spawner$/, "mob_spawner"],
  
  [/^bee_nest$/, "beehive"],
  [/^suspicious_/, "brushable_block"],
  [/_(sign|banner|bed|shelf)$/, "$1"],
  [/(shulker_box|command_block|campfire|copper_golem_statue)$/, "$1"],
  [/^(barrel|beacon|beehive|bell|(blast_)?furnace|brewing_stand|(ender_|trapped_)?chest|chiseled_bookshelf)$/, "$1"],
  [/^(comparator|conduit|crafter|creaking_heart|daylight_detector|decorated_pot|dispenser|dropper)$/, "$1"],
  [/^(enchanting_table|end_gateway|end_portal|hopper|jigsaw|jukebox|lectern|smoker|structure_block)$/, "$1"],
  [/^((calibrated_)?sculk_sensor|sculk_catalyst|sculk_shrieker|test_(instance_)?block|trial_spawner|vault)$/, "$1"],
];
function blockEntityOf(name) {
  const [pattern, id] = blockEntityRules.find(([pattern]) => pattern.test(name)) ?? [];
  return id === "$1" ? name.match(pattern)[1] : id;
}

function valuesOf({ type, values, num_values }) {
  if (type === "bool") return ["true", "false"];
  return values?.map((value) => `${value}`.toLowerCase()) ?? Array.from({ length: num_values }, (_, index) => `${index}`);
}

/** Some releases' tables give an integer property's number of values, but not the lowest value. */
function allowedValues(block, property) {
  const later = newest.blocksByName[block.name]?.states.find(({ name }) => name === property.name);
  return valuesOf(property.type === "int" && !property.values && later ? later : property);
}

function checkState(data, entry) {
  const block = data.blocksByName[stripNamespace(entry.getString("Name"))];
  assert.ok(block, `no block ${entry}`);
  entry.getCompound("Properties").forEach((key, value) => {
    const property = block.states.find(({ name }) => name === key);
    assert.ok(property && allowedValues(block, property).includes(value.getAsString()), `no ${key} as in ${entry}`);
  });
  return block.name;
}

/** Maps "x,y,z" to the id of the block entity that the block there needs. */
function neededBlockEntities(chunk, section, names) {
  const ids = names.map(blockEntityOf);
  if (!ids.some(Boolean)) return [];
  const longs = section.getCompound("block_states").getLongArray("data").map((long) => BigInt.asUintN(64, long.toBigInt()));
  const bits = Math.max(4, Math.ceil(Math.log2(names.length)));
  const perLong = Math.floor(64 / bits);
  return Array.from({ length: 4096 }, (_, cell) => {
    const index = names.length === 1 ? 0 : BigInt.asUintN(bits, longs[Math.floor(cell / perLong)] >> BigInt((cell % perLong) * bits));
    const [x, y, z] = [chunk.getNumber("xPos"), section.getNumber("Y"), chunk.getNumber("zPos")].map((at) => at * 16);
    return [`${x + (cell & 15)},${y + (cell >> 8)},${z + ((cell >> 4) & 15)}`, ids[Number(index)]];
  }).filter(([, id]) => id);
}

function* chunksIn(save, kind) {
  for (const file of fs.readdirSync(save, { recursive: true }))
    if (path.basename(path.dirname(file)) === kind && file.endsWith(".mca")) {
      const region = NbtRegion.read(new Uint8Array(fs.readFileSync(path.join(save, file))));
      for (const [x, z] of region.getChunkPositions()) yield region.findChunk(x, z).getRoot();
    }
}

/** Returns the names of the blocks, biomes, block entities, items and entities that it found. */
function checkSave(save, release) {
  // The game upgrades a chunk from its DataVersion, which is older if its chests came from an older release.
  const upToRelease = releases.slice(0, releases.indexOf(release) + 1).map((name) => minecraftData(name));
  let data;
  const open = (chunk) => {
    data = upToRelease.find(({ version }) => version.dataVersion === chunk.getNumber("DataVersion"));
    assert.ok(data, `a chunk for ${release} is labelled ${chunk.getNumber("DataVersion")}`);
  };
  const found = { blocks: new Set(), biomes: new Set(), blockEntities: new Set(), items: new Set(), entities: new Set() };
  const take = (kind, id) => {
    assert.ok(data[`${kind}ByName`][stripNamespace(id)], `${id} is none of the ${kind}`);
    found[kind].add(stripNamespace(id));
  };
  for (const chunk of chunksIn(save, "region")) {
    open(chunk);
    const needed = chunk.getList("sections", 10).map((section) => {
      section.getCompound("biomes").getList("palette", 8).forEach((id) => take("biomes", id.getAsString()));
      const names = section.getCompound("block_states").getList("palette", 10).map((entry) => checkState(data, entry));
      names.forEach((name) => found.blocks.add(name));
      return neededBlockEntities(chunk, section, names);
    });
    const stored = chunk.getList("block_entities", 10).map((fields) => {
      fields.getList("Items", 10).forEach((item) => take("items", item.getString("id")));
      found.blockEntities.add(stripNamespace(fields.getString("id")));
      return [["x", "y", "z"].map((key) => fields.getNumber(key)).join(), stripNamespace(fields.getString("id"))];
    });
    assert.deepEqual(new Map(stored), new Map(needed.flat()));
  }
  for (const chunk of chunksIn(save, "entities")) {
    open(chunk);
    chunk.getList("Entities", 10).forEach((entity) => take("entities", entity.getString("id")));
  }
  return found;
}

function exportAndCheck(world, box, release) {
  const save = `${world} for ${release}`;
  assert.equal(terrane("export", world, save, "--format", "minecraft", "--box", box, "--release", release).release, release);
  return checkSave(save, release);
}

/** Writes a structure with every state of the newest release, 64 by 64 to a level. */
function everyStateFile() {
  const states = newest.blocksArray.flatMap(({ name, states }) =>
    states
      .reduce((lists, property) => lists.flatMap((list) => valuesOf(property).map((value) => [...list, `${property.name}:"${value}"`])), [[]])
      .map((list) => `{Name:"minecraft:${name}",Properties:{${list}}}`));
  const blocks = states.map((_, index) => `{state:${index},pos:[${index & 63},${index >> 12},${(index >> 6) & 63}]}`);
  const file = NbtFile.create({ compression: "gzip" });
  file.root = NbtTag.fromString(`{DataVersion:${newest.version.dataVersion},size:[64,16,64],palette:[${states}],blocks:[${blocks}]}`);
  fs.writeFileSync(path.join(scratch, "states.nbt"), file.write());
  return path.join(scratch, "states.nbt");
}

const settings = { heightmap: ["--set", `file=${process.env.FROZEN}/hill.png`, "--set", "scale=16"] };
// A world on a save keeps that save's release, so the last test makes one for each.
const generators = terrane("plugin", "list").plugins.filter(({ kind, id }) => kind === "generator" && !["minecraft", "datapack"].includes(id));
assert.ok(generators.length >= 9);

for (const { id, version } of generators)
  test(`${id} ${version}, with every biome painted`, () => {
    const world = path.join(scratch, `${id}${version}`);
    terrane("new", world, "--generator", `${id}@${version}`, "--seed", "1", ...(settings[id] ?? []));
    const painted = newest.biomesArray.map(({ name }) => name);
    for (const [index, biome] of painted.entries())
      terrane("edit", world, "biome", "--at", `${(index & 7) * 24 + 12},${(index >> 3) * 24 + 12}`, "--radius", "14", "--biome", biome);
    terrane("edit", world, "flatten", "--at", "96,108", "--radius", "150", "--falloff", "10", "--to", "80");
    terrane("edit", world, "trees", "--at", "96,108", "--radius", "150", "--by", "60");
    for (const release of releases) {
      const { blocks, biomes } = exportAndCheck(world, "-32,-64,0,191,319,223", release);
      assert.ok(id === "void" || (blocks.size > 3 && biomes.size > 20), `${blocks.size} blocks and ${biomes.size} biomes`);
    }
  });

test("every state, and what every tool makes", () => {
  const world = path.join(scratch, "tools");
  const edit = (...words) => terrane("edit", world, ...words);
  terrane("new", world, "--generator", "flat");
  edit("raise", "--at", "100,40", "--radius", "20", "--by", "12");
  edit("smooth", "--at", "100,40", "--radius", "20");
  edit("surface", "--at", "100,40", "--radius", "9", "--block", "pale_moss_block");
  edit("erase", "--at", "110,40", "--radius", "4");
  terrane("import", world, everyStateFile(), "--at", "0,100,0", "--rotate", "90");
  terrane("import", world, `${process.env.FROZEN}/hut.nbt`, "--at", "70,64,0", "--rotate", "270", "--anchor");
  edit("replace", "--box", "70,64,0,90,80,20", "--from", "somemod:gadget", "--block", "lodestone");
  const names = newest.blocksArray.map(({ name }) => name);
  for (let first = 0; first < names.length; first += 256)
    edit("fill", "--box", `0,${130 + first / 128},0,63,${130 + first / 128},63`, "--block", names.slice(first, first + 256).join());
  edit("sphere", "--at", "80,90,40", "--radius", "8", "--block", "#f4efe6,#ff9900,#203040,cherry_fence,tuff_wall,rail");
  edit("replace", "--box", "72,82,32,88,90,48", "--from", "rail", "--block", "copper_bars");
  const placed = "oak_door red_bed sunflower torch oak_sign bamboo_hanging_sign chest chest stone_slab repeater".split(" ");
  for (const [x, block] of placed.entries()) edit("place", "--at", `${x},64,5`, "--block", block, "--facing", "north");
  edit("sign", "--at", "4,64,5", "--line", "Inn");
  edit("container", "--at", "6,64,5", "--item", "diamond*5", "--item", "mace", "--item", "short_grass");
  edit("break", "--at", "2,65,5");
  for (const release of releases) {
    const { blocks, blockEntities, items, entities } = exportAndCheck(world, "0,-64,0,127,319,63", release);
    const data = minecraftData(release);
    assert.deepEqual(data.blocksArray.map(({ name }) => name).filter((name) => !blocks.has(name)), []);
    assert.ok(blockEntities.size > 30 && items.has("diamond") && items.has("mace") === "mace" in data.itemsByName);
    assert.ok(entities.size > 0);

    const onSave = path.join(scratch, `on ${release}`);
    terrane("new", onSave, "--generator", "minecraft", "--set", `path=${world} for ${release}`);
    terrane("edit", onSave, "raise", "--at", "75,10", "--radius", "30", "--by", "9");
    terrane("edit", onSave, "biome", "--at", "100,40", "--radius", "20", "--biome", "pale_garden");
    terrane("edit", onSave, "fill", "--box", "0,99,0,63,101,63", "--block", names.slice(-256).join());
    assert.deepEqual(exportAndCheck(onSave, "0,-64,0,127,319,63", release).entities, entities);
  }
});
