// Tests elevation files and their sidecar files through the commands.

#include "support/checks.hpp"
#include "support/files.hpp"
#include "support/process.hpp"
#include "support/rasters.hpp"
#include "world/copy.hpp"

#include <boost/json.hpp>

using namespace terrane;
using namespace terrane::testing;

namespace {

struct ElevationFixture : Scratch {
    std::filesystem::path cases = SOURCE_FOLDER "/tests/cases";

    boost::json::value makeWorld(const std::filesystem::path& file, const Words& settings = {})
    {
        folder = root / ("world of " + file.filename().string());
        Words words{"new", folder, "--generator", "heightmap", "--seed=1", "--set=file=" + file.string()};
        for (const std::string& setting : settings)
            words.emplace_back("--set=" + setting);
        return runJson(words);
    }
    int groundAt(int x, int z) const
    {
        return runJson({"ground", folder, "--at", std::format("{},{}", x, z)}).at("y").to_number<int>();
    }
    static std::string inspect(const Words& words)
    {
        Words all{"inspect"};
        all.append_range(words);
        const boost::json::value answer = runJson(all);
        const auto number = [&](const char* key) { return answer.at(key).to_number<double>(); };
        return std::format("{} x {}, {} to {}, {} voids", number("width"), number("height"), number("min"),
                           number("max"), number("voids"));
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(elevation_files_suite, ElevationFixture)

BOOST_AUTO_TEST_CASE(the_voids_of_an_srtm_tile_are_not_peaks)
{
    const auto heightAt = [](int x, int z) { return x / 30 == 9 && z / 30 == 9 ? -32768 : 200 + (x + z) / 3; };
    save(root / "voids.hgt", packed<std::int16_t, std::endian::big>(gridOf<std::int16_t>(1201, 1201, heightAt)));
    BOOST_TEST(inspect({root / "voids.hgt"}) == "1201 x 1201, 200 to 1000, 900 voids");
    makeWorld(root / "voids.hgt", {"min_y=100", "max_y=200"});
    BOOST_TEST((groundAt(0, 0) == 100 && groundAt(1200, 1200) == 200 && std::abs(groundAt(285, 285) - 124) <= 1));
}

BOOST_AUTO_TEST_CASE(a_tiff_in_terrain_rgb_is_a_slope)
{
    const std::string file = (cases / "rgb-tiff/rgb.tif").string();
    checkRefusal(run({"inspect", file}), 1, "set encoding=terrain-rgb");
    BOOST_TEST(inspect({file, "--set", "encoding=terrain-rgb"}) == "64 x 64, 100 to 730, 0 voids");
    const boost::json::value made = makeWorld(file, {"encoding=terrain-rgb", "range=metres"});
    BOOST_TEST(groundAt(0, 0) == 162);
    BOOST_TEST(mentions(serialize(made.at("warnings")), "from y = 162 to 792, and is cut off"));
}

BOOST_AUTO_TEST_CASE(a_geotiff_may_be_sparse_scaled_or_of_wide_pixels)
{
    BOOST_TEST(inspect({cases / "geotiff/sparse.tif"}) == "32 x 16, 100 to 355, 256 voids");
    makeWorld(cases / "geotiff/scaled.tif", {"range=metres"});
    BOOST_TEST(groundAt(0, 0) == 162);
    makeWorld(cases / "geotiff/wide-pixels.tif");
    runJson({"export", folder, root / "wide.png"});
    BOOST_TEST(mentions(inspect({root / "wide.png"}), "128 x 64"));
    BOOST_TEST(runJson({"inspect", cases / "geotiff/wide-pixels.tif"}).at("pixel_size") ==
               boost::json::parse("[2.0,1.0]"));
}

BOOST_AUTO_TEST_CASE(an_ascii_grid_is_read_and_a_jpeg_is_named)
{
    BOOST_TEST(inspect({cases / "misleading-refusals/dem.asc"}) == "3 x 2, 100 to 105, 0 voids");
    makeWorld(cases / "misleading-refusals/dem.asc", {"range=metres"});
    BOOST_TEST(groundAt(2, 1) == 167);
    checkRefusal(run({"inspect", SOURCE_FOLDER "/docs/aerial.jpg"}), 1, "it is a JPEG picture");
}

BOOST_AUTO_TEST_CASE(a_painted_biome_grows_its_own_trees)
{
    save(root / "plain.asc", asciiGridOf(128, 128, [](int, int) { return 20; }));
    makeWorld(root / "plain.asc", {"range=metres", "trees=2"});
    for (const auto& [biome, tree] : {std::pair("jungle", "minecraft:jungle_log"),
                                      {"cherry_grove", "minecraft:cherry_log"},
                                      {"savanna", "minecraft:acacia_log"},
                                      {"taiga", "minecraft:spruce_log"},
                                      {"birch_forest", "minecraft:birch_log"},
                                      {"desert", "minecraft:cactus"}}) {
        runJson({"edit", folder, "biome", "--at", "64,64", "--radius", "200", "--biome", biome});
        BOOST_TEST(mentions(serialize(runJson({"count", folder, "--box", "0,83,0,127,90,127"})), tree));
    }
}

BOOST_AUTO_TEST_CASE(sidecar_files_are_followed_and_copied_with_the_world)
{
    const auto saveOffset = [&](int metres) {
        save(root / "gis/dem.bil.aux.xml",
             std::format("<PAMDataset><PAMRasterBand band='1'><Offset>{}</Offset></PAMRasterBand></PAMDataset>",
                         metres));
    };
    const auto bake = [&] { return runJson({"bake", folder, "--radius", "1024"}).at("generated").to_number<int>(); };
    save(root / "gis/dem.bil", std::string(6, '\x0a'));
    save(root / "gis/DEM.HDR", "nrows 2\nncols 3\n");
    makeWorld(root / "gis/dem.bil", {"range=metres"});
    BOOST_TEST((groundAt(2, 1) == 72 && bake() > 0));
    checkRefusal(run({"export", folder, root / "gis/DEM.HDR", "--format=png", "--force"}), 1, "land is made from");

    save(root / "gis/dem.bil.aux.xml",
         "<PAMDataset><Metadata><MDI key='STATISTICS_MEAN'>10</MDI></Metadata></PAMDataset>");
    BOOST_TEST((bake() == 0 && !runJson({"info", folder}).as_object().contains("warnings")));
    saveOffset(5);
    BOOST_TEST((groundAt(2, 1) == 77 && bake() > 0));
    runJson({"edit", folder, "fill", "--box", "0,200,0,1,200,1", "--block", "glass"});

    std::filesystem::remove_all(root / "gis");
    valueOrThrow(copyWorld(*valueOrThrow(WorldReader::open(folder, WorldReader::View::Snapshot)), root / "copy"));
    BOOST_TEST(runJson({"recover", folder, root / "recovered"}).at("losses").as_array().empty());
    for (const char* world : {"recovered", "copy"}) {
        folder = root / world;
        BOOST_TEST((groundAt(2, 1) == 77 && runJson({"check", folder}).at("ok") == true));
        BOOST_TEST(runJson({"info", folder}).at_pointer("/generator/changed") == false);
    }
    runJson({"undo", folder, "--steps", "2"});
    BOOST_TEST(groundAt(2, 1) == 72);
    for (const std::filesystem::path& kept : valueOrThrow(listFolder(folder / "assets")))
        std::filesystem::remove(kept / "dem.hdr");
    checkRefusal(run({"ground", folder, "--at", "0,0"}), 1, "the world's copy of dem.bil is damaged");
}

BOOST_AUTO_TEST_SUITE_END()
