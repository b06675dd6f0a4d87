// Compares densities and biomes with deepslate's. docs/datapacks.md says how to add the game's data and a real pack.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import * as modern from "deepslate";
import * as classic from "deepslate-classic";

const seed = -4172144997902289642n;
const readJson = (file) => JSON.parse(fs.readFileSync(file, "utf8").replace(/^\s*\/\/.*$|\s\/\/[^"\n]*$|\/\*[^]*?\*\//gm, ""));

/** Returns the files of one registry by their ids. Later folders cover earlier ones. */
function registry(folders, name) {
  const found = new Map();
  for (const folder of folders)
    for (const file of fs.readdirSync(path.join(folder, "data"), { recursive: true })) {
      const [, space, id] = file.match(`^([^/]+)/${name}/(.+)\\.json$`) ?? [];
      if (id) found.set(`${space}:${id}`, readJson(path.join(folder, "data", file)));
    }
  return found;
}

/** Returns a copy in which each object with a type has passed through `change`. */
const rewritten = (json, change) =>
  JSON.parse(JSON.stringify(json), (_, value) => (value?.type ? (change(value, value.type.replace("minecraft:", "")) ?? value) : value));

/** deepslate 0.27 drops the last choice of an interval, and knows only the forms that came after 26.3's snapshots. */
function forModern(json, type) {
  if (type === "interval_select") return { ...json, thresholds: [...json.thresholds, 1e9] };
  if (type === "shifted_noise") return { ...json, type: "noise" };
  if (type === "interpolated") return { cell_size_xz: 4, cell_size_y: 8, ...json };
  if (["flat_cache", "cache_2d", "cache_once"].includes(type)) return { ...json, type: "cache" };
}

function seededPlaces(count, mask) {
  const random = new classic.LegacyRandom(1n);
  return Array.from({ length: count }, (_, index) => {
    const reach = index % 10 === 0 ? 20_000_000 : 30_000;
    return [(random.nextInt(2 * reach) - reach) & mask, random.nextInt(320) - 64, (random.nextInt(2 * reach) - reach) & mask];
  });
}

/** Loads the packs into deepslate, and returns its state and a function that seeds a density function. */
function load(library, folders, settings, change) {
  const { DensityFunction, Identifier, WorldgenRegistries } = library;
  const prepared = (json) => rewritten(library === modern ? rewritten(json, forModern) : json, change);
  const noiseOf = library === modern ? modern.NormalNoise.fromJson : classic.NoiseParameters.fromJson;
  for (const [id, json] of registry(folders, "worldgen/noise")) WorldgenRegistries.NOISE.register(Identifier.parse(id), noiseOf(json));
  for (const [id, json] of registry(folders, "worldgen/density_function"))
    WorldgenRegistries.DENSITY_FUNCTION.register(Identifier.parse(id), () => DensityFunction.fromJson(prepared(json)));
  const { noise, noise_router, legacy_random_source } = prepared(settings);
  const parsed = library.NoiseGeneratorSettings.fromJson({ noise, noise_router, legacy_random_source });
  const state = new library.RandomState(parsed, seed);
  const visitor = library === modern ? state.createVisitor(false) : state.createVisitor(parsed.noise, false);
  return [state, (json) => DensityFunction.fromJson(prepared(json)).mapAll(visitor)];
}

function compare(t, library, folders, { count, listed, skipped = /^$/, mask = ~0 }) {
  const places = seededPlaces(count, mask);
  const input = places.flat().join(" ");
  const ours = JSON.parse(execFileSync(process.env.PROBE, [folders[0], `${seed}`, ...folders.slice(1)], { input, maxBuffer: 1 << 30 }));
  const { generator } =
    registry(folders, "dimension").get("minecraft:overworld") ??
    registry(folders, "worldgen/world_preset").get("minecraft:normal").dimensions["minecraft:overworld"];
  const settings = registry(folders, "worldgen/noise_settings").get(generator.settings);

  // deepslate works splines out in double where the game has floats, and the reverse for 26.3's blends.
  let worst = 0;
  const check = (name, theirs) =>
    places.forEach(([x, y, z], index) => {
      const expected = theirs.compute({ x, y, z });
      const error = Math.abs(ours[name][index] - expected) / Math.max(1, Math.abs(expected));
      worst = Math.max(worst, error);
      assert.ok(error < 2e-4, `${name} at ${x},${y},${z} is ${ours[name][index]}, not ${expected}`);
    });
  check("interpolated", load(library, folders, settings, () => {})[0].router.finalDensity);

  // A field shows a function without its interpolation.
  const [state, seeded] = load(library, folders, settings, (json, type) => (type === "interpolated" ? (json.argument ?? json.input) : undefined));
  const functions = [...Object.entries(settings.noise_router), ...registry(folders, "worldgen/density_function")].filter(([name]) => !skipped.test(name));
  for (const [name, json] of functions) check(name, seeded(json));

  // The game cuts climates to ten-thousandths and deepslate does not, so a biome may differ by that much.
  const entries = (generator.biome_source.biomes ?? listed).map(({ biome, parameters }) => [biome, library.Climate.ParamPoint.fromJson(parameters)]);
  let tied = 0;
  places.forEach(([x, y, z], index) => {
    const climate = state.sampler.sample(x >> 2, y >> 2, z >> 2);
    const gaps = entries.map(([, box]) => box.fittness(climate));
    const least = Math.min(...gaps);
    const own = Math.min(...gaps.filter((_, entry) => entries[entry][0] === ours.biome[index]));
    tied += own > least ? 1 : 0;
    assert.ok(Math.sqrt(own) - Math.sqrt(least) < 3e-4, `the biome at ${x},${y},${z} is not ${ours.biome[index]}`);
  });
  t.diagnostic(`${functions.length} functions differ by at most ${worst.toExponential(1)}; ${tied} of ${count} biomes differ by rounding`);
}

const games = process.env.GAMES;
test("every kind of density function up to 26.2 is deepslate's", (t) => compare(t, classic, [`${games}/classic`], { count: 2000 }));
test("every kind of density function of 26.3 is deepslate's", (t) => compare(t, modern, [`${games}/modern`], { count: 2000 }));

const answers = process.env.TERRANE_WORLDGEN_ANSWERS;
const skip = answers ? false : "TERRANE_WORLDGEN_ANSWERS is not set";
const biomesOf = (release) => readJson(`${answers}/releases/${release}/overworld.json`).biomes;
test("Tectonic is as in deepslate", { skip }, (t) =>
  compare(t, classic, [`${answers}/releases/1.20.4`, `${answers}/tectonic`], { count: 10_000, listed: biomesOf("1.20.4"), skipped: /:end\/|large_biomes|amplified/ }));
// deepslate's End islands and slices are wrong, and it has no flat cache, which changes nothing on the grid.
test("the game's data of 26.3 is as in deepslate", { skip }, (t) =>
  compare(t, modern, [`${answers}/releases/26.3`], { count: 10_000, listed: biomesOf("26.3"), skipped: /:end\/|large_biomes|amplified/, mask: ~3 }));
