// Unless a case says otherwise, its expected values are those that GDAL gives for the same file.

#include "base/text.hpp"
#include "formats/images/elevation.hpp"
#include "formats/images/voids.hpp"
#include "support/checks.hpp"
#include "support/files.hpp"
#include "support/rasters.hpp"

using namespace terrane;
using namespace terrane::testing;
using namespace std::string_literals;

namespace {

struct ElevationFixture : Scratch {
    /// `settings` are like "encoding=grey rows=auto".
    Result<Elevation> tryToRead(const std::string& name, std::string_view bytes, std::string_view settings = {}) const
    {
        save(root / name, bytes);
        return attempt([&] {
            ElevationOptions options;
            for (const std::string_view setting : split(settings, ' '))
                options.set(split(setting, '=').front(), split(setting, '=').back());
            return Elevation::read(root / name, options);
        });
    }
    Elevation read(const std::string& name, std::string_view bytes, std::string_view settings = {}) const
    {
        return valueOrThrow(tryToRead(name, bytes, settings));
    }
    /// Lists the samples, with "_" for a void.
    std::string samples(const std::string& name, std::string_view bytes, std::string_view settings = {}) const
    {
        std::vector<std::string> words;
        for (const float sample : read(name, bytes, settings).samples)
            words.push_back(std::isnan(sample) ? "_" : std::format("{:.7g}", sample));
        return joined(words, " ");
    }

    static TiffPage square() { return {2, 2, 8, {"\1\2\3\4"}}; }
    template <class Sample>
    static TiffPage rowOf(const std::vector<Sample>& values)
    {
        TiffPage page(values.size(), 1, 8 * sizeof(Sample), {packed(values)});
        const int integer = std::is_signed_v<Sample> ? 2 : 1;
        return page.shorts(339, {std::is_floating_point_v<Sample> ? 3 : integer});
    }
    static double hillAt(int x, int z) { return 500 + 300 * std::sin(x / 9.0) * std::cos(z / 7.0); }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(elevation_suite, ElevationFixture)

BOOST_AUTO_TEST_CASE(a_tiff_has_samples_of_any_width_and_sign)
{
    BOOST_TEST(samples("a.tif", rowOf<std::int8_t>({-128, 127}).file()) == "-128 127");
    BOOST_TEST(samples("a.tif", rowOf<std::int16_t>({-420, 8848}).file()) == "-420 8848");
    BOOST_TEST(samples("a.tif", rowOf<std::uint16_t>({32768, 65535}).file()) == "32768 65535");
    BOOST_TEST(samples("a.tif", rowOf<std::int32_t>({-420'000, 70'000}).file()) == "-420000 70000");
    BOOST_TEST(samples("a.tif", rowOf<std::int64_t>({-5, 7}).file()) == "-5 7");
    BOOST_TEST(samples("a.tif", rowOf<double>({-0.5, 2.25}).file()) == "-0.5 2.25");
    BOOST_TEST(samples("a.tif", rowOf<std::uint16_t>({0x3e00, 0xc000}).shorts(339, {3}).file()) == "1.5 -2");
    BOOST_TEST(samples("a.tif", TiffPage(2, 1, 12, {"\x12\x34\x56"}).file()) == "291 1110");
    BOOST_TEST(samples("a.tif", TiffPage(2, 2, 1, {"\x80\x40"}).file()) == "1 0 0 1");
    BOOST_TEST(samples("a.tif", rowOf<std::uint16_t>({65531, 7}).file(), "encoding=i16le") == "-5 7");
    BOOST_TEST(failsWith(tryToRead("a.tif", rowOf<double>({1}).shorts(339, {6}).file()), "complex"));
    BOOST_TEST(failsWith(tryToRead("a.tif", square().shorts(259, {34712}).file()), "JPEG 2000, which is not read"));
}

BOOST_AUTO_TEST_CASE(no_data_is_understood_in_all_its_spellings)
{
    constexpr float lowest = std::numeric_limits<float>::lowest();
    for (const auto& [spelling, stored] : {std::pair("-9999", -9999.0f),
                                           {" -9.999e+03 ", -9999.0f},
                                           {"-99,9", -99.9f},
                                           {"0", 0.0f},
                                           {"nan", std::nanf("")},
                                           {"-1.#IND", std::nanf("")},
                                           {"-inf", -HUGE_VALF},
                                           {"-3.40282e+38", lowest},
                                           {"-3.4028234663852886e+38", lowest}})
        BOOST_TEST(samples("a.tif", rowOf<float>({5, stored}).text(42113, spelling).file()) == "5 _", spelling);
    BOOST_TEST(samples("a.tif", rowOf<double>({5, -1.7976931348623157e308}).file()) == "5 _");
    BOOST_TEST(samples("a.tif", rowOf<std::uint32_t>({5, 4294967295}).text(42113, "4294967295").file()) == "5 _");
    BOOST_TEST(samples("a.tif", square().text(42113, "2").file(), "nodata=3") == "1 2 _ 4");
    BOOST_TEST(samples("a.tif", square().text(42113, "2").file(), "nodata=none") == "1 2 3 4");
    BOOST_TEST(failsWith(tryToRead("a.tif", rowOf<float>({7}).text(42113, "7").file()), "set nodata=none"));
}

BOOST_AUTO_TEST_CASE(a_common_no_data_value_is_a_void_without_a_tag_unless_real_depths_are_near_it)
{
    BOOST_TEST(samples("a.tif", rowOf<std::int16_t>({-9999, -32768, -32767, 9999}).file()) == "_ _ _ 9999");
    BOOST_TEST(samples("a.tif", rowOf<std::int16_t>({-9999, -9980, -32768}).file()) == "-9999 -9980 _");

    const std::string unclear = rowOf<std::uint16_t>({200, 900, 65535}).file();
    BOOST_TEST(mentions(joined(read("a.tif", unclear).warnings), "set nodata=65535"));
    BOOST_TEST(samples("a.tif", unclear, "nodata=65535") == "200 900 _");
    BOOST_TEST(read("a.tif", rowOf<std::uint16_t>({0, 40000, 65535}).file()).warnings.empty());
}

BOOST_AUTO_TEST_CASE(transparent_pixels_are_voids)
{
    BOOST_TEST(samples("a.png", pngRow(3, 8, 4, "\7\xff\x08\0\x09\1"s)) == "7 _ 9");
    BOOST_TEST(samples("a.png", pngRow(2, 8, 6, "\7\7\7\xff\xff\0\0\0"s)) == "7 _");
    BOOST_TEST(samples("a.png", pngRow(2, 16, 0, "\1\0\0\1"s, {{"tRNS", "\1\0"s}})) == "_ 1");
    BOOST_TEST(samples("a.png", pngRow(2, 8, 2, "\5\5\5\6\6\6", {{"tRNS", "\0\6\0\6\0\6"s}})) == "5 _");
    BOOST_TEST(samples("a.png", pngRow(2, 8, 3, "\1\0"s, {{"PLTE", "\xff\0\0\x09\x09\x09"s}, {"tRNS", "\0"s}})) ==
               "9 _");
    BOOST_TEST(samples("a.png", pngRow(2, 8, 4, "\7\xff\x08\0"s), "nodata=none") == "7 8");

    BOOST_TEST(samples("a.tif", TiffPage(2, 1, 8, {"\7\xff\x08\0"s}).shorts(277, {2}).shorts(338, {2}).file()) ==
               "7 _");
    BOOST_TEST(samples("a.tif", TiffPage(2, 1, 8, {"\7\xff\x08\0"s}).shorts(277, {2}).shorts(338, {0}).file()) ==
               "7 8");
    TiffPage planar(2, 1, 8, {"\7\x08", "\0\xff"s});
    BOOST_TEST(samples("a.tif", planar.shorts(277, {2}).shorts(284, {2}).shorts(338, {1}).file()) == "_ 8");
    TiffPage mask(2, 2, 1, {"\x80\xc0"});
    BOOST_TEST(samples("a.tif", square().file(&mask.shorts(254, {4}).shorts(262, {4}))) == "1 _ 3 4");
    save(root / "b.tif.msk", TiffPage(2, 2, 8, {"\xff\xff\0\xff"s}).file());
    BOOST_TEST(samples("b.tif", square().file()) == "1 2 _ 4");
}

BOOST_AUTO_TEST_CASE(scale_offset_and_unit_apply_after_no_data)
{
    const std::string metadata = R"(<GDALMetadata><Item name="SCALE" sample="1" role="scale">9</Item>
        <Item role='offset' name='OFFSET' sample='0'>-1e1</Item><Item name="SCALE" sample="0" role="scale">0.5</Item>
        </GDALMetadata>)";
    const std::string scaled = square().text(42112, metadata).text(42113, "2").file();
    BOOST_TEST(samples("a.tif", scaled) == "-9.5 _ -8.5 -8");
    BOOST_TEST(present(read("a.tif", scaled).fullRange).highest == 117.5);

    TiffPage vertical = square().doubles(33550, {1, 1, 4}).doubles(33922, {0, 0, 0, 5, 5, 7});
    BOOST_TEST(samples("a.tif", vertical.file()) == "1 2 3 4");
    BOOST_TEST(samples("a.tif", vertical.shorts(34735, {1, 1, 0, 1, 4096, 0, 1, 5703}).file()) == "11 15 19 23");
    BOOST_TEST(samples("a.tif", rowOf<float>({1000}).shorts(34735, {1, 1, 0, 1, 4099, 0, 1, 9002}).file()) == "304.8");

    save(root / "B.TIF.AUX.XML",
         "\xef\xbb\xbf<PAMDataset>\r\n<PAMRasterBand band=\"1\"><NoDataValue>3.0E+00</NoDataValue>"
         "<Offset>100</Offset><Scale>2</Scale></PAMRasterBand></PAMDataset>");
    BOOST_TEST(samples("b.tif", square().file()) == "102 104 _ 108");
    BOOST_TEST(samples("b.tif", scaled) == "-9.5 -9 _ -8");
    save(root / "c.tif.aux.xml", "<PAMDataset><PAMRasterBand band=\"1\"><Scale>2");
    BOOST_TEST(failsWith(tryToRead("c.tif", scaled), "c.tif.aux.xml"));
}

BOOST_AUTO_TEST_CASE(colours_code_heights_alike_in_png_and_tiff)
{
    const std::string colours = "\x01\x8a\x88\x80\x64\x80";
    const std::vector<std::string> planes{"\x01\x80", "\x8a\x64", "\x88\x80"};
    for (const std::string& file :
         {pngRow(2, 8, 2, colours), pngRow(2, 1, 3, "@", {{"PLTE", colours}}),
          TiffPage(2, 1, 8, {colours}).shorts(277, {3}).shorts(262, {2}).text(42113, "100").file(),
          TiffPage(2, 1, 8, planes).shorts(277, {3}).shorts(262, {2}).shorts(284, {2}).file()}) {
        BOOST_TEST(failsWith(tryToRead("a", file), "set encoding=terrain-rgb"));
        BOOST_TEST(samples("a", file, "encoding=terrain-rgb") == "100 831433.6");
        BOOST_TEST(samples("a", file, "encoding=terrarium") == "-32373.47 100.5");
        BOOST_TEST(samples("a", file, "encoding=grey") == "1 128");
    }
    const Elevation unnamed = read("a", TiffPage(2, 1, 8, {colours}).shorts(277, {3}).file());
    BOOST_TEST(mentions(joined(unnamed.warnings), "set encoding=terrain-rgb"));
    BOOST_TEST(failsWith(tryToRead("a", square().file(), "encoding=terrarium"), "set encoding=grey"));
    BOOST_TEST(samples("a", pngRow(2, 1, 3, "@", {{"PLTE", colours}}), "encoding=stored") == "0 1");
    BOOST_TEST(samples("a", pngRow(2, 4, 0, "\x3f")) == "3 15");
}

BOOST_AUTO_TEST_CASE(a_grey_tiff_palette_is_applied_and_white_as_zero_gives_a_warning)
{
    TiffPage indexed = TiffPage(2, 1, 1, {"@"}).shorts(262, {3});
    BOOST_TEST(samples("a.tif", indexed.shorts(320, {0, 65535, 30000, 0, 0, 0}).file()) == "0 1");
    // GDAL gives the indices here too, but a paint program orders its greys as it likes.
    BOOST_TEST(samples("a.tif", indexed.shorts(320, {51400, 2570, 51400, 2570, 51400, 2570}).file()) == "200 10");

    const std::string inverted = square().shorts(262, {0}).file();
    BOOST_TEST(samples("a.tif", inverted) == "1 2 3 4");
    BOOST_TEST(mentions(joined(read("a.tif", inverted).warnings), "set encoding=grey"));
    BOOST_TEST(samples("a.tif", inverted, "encoding=grey") == "254 253 252 251");
}

BOOST_AUTO_TEST_CASE(north_is_up_whichever_way_the_rows_run)
{
    const auto placed = [](double eastward, double northward) {
        return square().doubles(34264, {eastward, 0, 0, 500, 0, northward, 0, 500, 0, 0, 0, 0, 0, 0, 0, 1}).file();
    };
    BOOST_TEST(samples("a.tif", placed(1, -1)) == "1 2 3 4");
    BOOST_TEST(samples("a.tif", placed(1, 1)) == "3 4 1 2");
    BOOST_TEST(samples("a.tif", placed(-1, -1)) == "2 1 4 3");
    BOOST_TEST(samples("a.tif", placed(1, 1), "rows=north-first") == "1 2 3 4");
    save(root / "My Map.TFW", "2,0\r\n0\r\n0\r\n4,0\r\n500\r\n500\r\n");
    BOOST_TEST(samples("my map.tif", square().file()) == "3 4 1 2");
    BOOST_TEST(samples("my map.tif", placed(1, -1)) == "1 2 3 4");
    save(root / "c.tif.aux.xml", "<PAMDataset><GeoTransform>0, 5, 0, 0, 0, 6</GeoTransform></PAMDataset>");
    BOOST_TEST(samples("c.tif", placed(1, -1)) == "3 4 1 2");

    for (const std::string& ambiguous :
         {square().shorts(274, {4}).file(), square().doubles(33550, {1, -1, 0}).file()}) {
        BOOST_TEST(samples("a.tif", ambiguous) == "1 2 3 4");
        BOOST_TEST(mentions(joined(read("a.tif", ambiguous).warnings), "rows=south-first"));
        BOOST_TEST(samples("a.tif", ambiguous, "rows=south-first") == "3 4 1 2");
        BOOST_TEST(read("a.tif", ambiguous, "rows=south-first").warnings.empty());
    }
}

BOOST_AUTO_TEST_CASE(a_degree_of_longitude_is_half_as_long_at_sixty_degrees, *boost::unit_test::tolerance(0.001))
{
    const auto check = [](const Elevation& image) {
        BOOST_TEST(image.pixelAspect == 0.5);
        BOOST_TEST(present(image.pixelWidthInMetres) == 55.6);
    };
    TiffPage page = square().doubles(33550, {0.001, 0.001, 0}).doubles(33922, {0, 0, 0, 10, -60, 0});
    check(read("a.tif", page.shorts(34735, {1, 1, 0, 1, 1024, 0, 1, 2}).file()));
    const std::string degrees = R"(GEOGCS["GCS_WGS_1984",UNIT["Degree",0.0174532925199433]])";
    save(root / "b.pgw", "0.001\n0\n0\n-0.001\n10\n60\n");
    save(root / "b.prj", degrees);
    check(read("b.png", pngRow(1, 8, 0, "\1")));

    const std::string grid = "ncols 1\nnrows 1\nxllcenter 10\nyllcenter 60\ncellsize 0.001\n5";
    BOOST_TEST(read("c.asc", grid).pixelAspect == 1.0);
    BOOST_TEST(mentions(joined(read("c.asc", grid).warnings), "set aspect=0.500"));
    BOOST_TEST(read("c.asc", grid, "aspect=0.5").pixelAspect == 0.5);
    save(root / "c.prj", "Projection    GEOGRAPHIC\r\nUnits         DD\r\n");
    check(read("c.asc", grid));
    save(root / "c.prj", "PROJCS[\"State Plane\"," + degrees + R"(,UNIT["Foot_US",0.3048006]])");
    BOOST_TEST(present(read("c.asc", grid).pixelWidthInMetres) == 0.0003048);

    const std::string tile = packed<std::int16_t, std::endian::big>(gridOf<std::int16_t>(121, 121, hillAt));
    BOOST_TEST(read("S61W010.HGT", tile).pixelAspect == std::cos(60.5 * std::numbers::pi / 180));
}

BOOST_AUTO_TEST_CASE(an_ascii_grid_reads_the_same_however_it_was_saved)
{
    const std::string plain =
        "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\nNODATA_value -1\n1.5 -1\n-3 40\n";
    std::string wide = "\xff\xfe";
    for (const char letter : plain)
        wide += {letter, '\0'};
    for (const std::string& text :
         {plain, wide,
          "\xef\xbb\xbfNCOLS\t2\r\nNROWS\t2\r\nCELLSIZE\t1,0\r\nNODATA_VALUE\t-1,0\r\n1,5 -1\r\n-3 40\r\n\x1a"s,
          "\r nrows 2\r ncols 2\r cellsize 1\r nodata_value NaN\r+1.5\rnan -3.0 4e1"s,
          "ncols 2\nnrows 2\ncellsize 1\n1.5 -9999 -3 4.0D+01"s,
          "ncols 2\nnrows 2\nnodata_value null\n1.5 null -3 40"s})
        BOOST_TEST(samples("grid.txt", text) == "1.5 _ -3 40");
    BOOST_TEST(samples("a.asc", "ncols 2\nnrows 1\nnan 3") == "_ 3");
    BOOST_TEST(read("a.asc", "ncols 1\nnrows 1\ndx 30\ndy 10\n3").pixelAspect == 3);
    BOOST_TEST(failsWith(tryToRead("a.asc", "ncols 2\nnrows 2\n1 2 3"), "cut short"));
    BOOST_TEST(failsWith(tryToRead("a.asc", "ncols 2\nnrows 2\n1 2 x 4"), "row 2, column 1"));
    BOOST_TEST(failsWith(tryToRead("a.asc", "ncols 2\n1 2"), "lacks nrows"));
    BOOST_TEST(failsWith(tryToRead("a.asc", "ncols 20000\nnrows 20000\n1 2"), "16385 x 16385"));
}

BOOST_AUTO_TEST_CASE(a_header_describes_raw_samples)
{
    const auto withHeader = [&](const std::string& name, const std::string& header, const std::string& bytes) {
        save((root / name).replace_extension(".hdr"), header);
        BOOST_TEST(Elevation::resemblesFile((save(root / name, bytes), root / name)));
        return samples(name, bytes);
    };
    const std::vector<std::int16_t> values{1, -2, -500, 4};
    const std::string size = "NROWS 2\r\nNCOLS 2\r\n";
    BOOST_TEST(withHeader("a.bil", size + "NODATA -500", packed<std::int16_t, std::endian::big>(values)) == "1 -2 _ 4");
    BOOST_TEST(withHeader("a.bil", size + "nbits 16\nbyteorder I\npixeltype signedint\nskipbytes 3",
                          "abc" + packed(values)) == "1 -2 -500 4");
    BOOST_TEST(withHeader("a.bil", size + "nbits 16\nbyteorder I", packed(values)) == "1 65534 65036 4");
    BOOST_TEST(mentions(joined(read("a.bil", packed(values)).warnings), "encoding=i16le"));
    BOOST_TEST(samples("a.bil", packed(values), "encoding=i16le") == "1 -2 -500 4");
    BOOST_TEST(failsWith(tryToRead("a.bil", "\1\2\3"), "cut short"));
    BOOST_TEST(withHeader("a.flt", size + "byteorder LSBFIRST\nNODATA_value 3", packed<float>({1.5, 2, 3, 4})) ==
               "1.5 2 _ 4");
    for (const auto& [layout, expected] : {std::pair("bil", "1 2 5 6"), {"bip", "1 3 5 7"}, {"bsq", "1 2 3 4"}})
        BOOST_TEST(withHeader("b.dem", size + "nbands 2\nlayout " + layout, "\1\2\3\4\5\6\7\x08") == expected);
    BOOST_TEST(withHeader("c.dat",
                          "ENVI\ndescription = {\nlines = 9}\nsamples = 2\nlines   = 2\ndata type = 2\nbyte order = 0\n"
                          "data ignore value = -2\ndata gain values = {0.5}\ndata offset values = {3}\n",
                          packed(values)) == "3.5 _ -247 5");
    BOOST_TEST(failsWith(tryToRead("lonely.bil", "abcdef"), "lonely.hdr"));
}

BOOST_AUTO_TEST_CASE(the_type_of_headerless_samples_is_detected)
{
    const auto check = [&]<class Sample>(const std::vector<Sample>& values, std::int64_t voids) {
        for (const std::string& bytes : {packed(values), packed<Sample, std::endian::big>(values)}) {
            const Elevation image = read("land.raw", bytes);
            BOOST_TEST_REQUIRE(image.samples.size() == values.size());
            BOOST_TEST(image.countVoids() == voids);
            BOOST_TEST(std::ranges::equal(image.samples, values, [](float sample, Sample stored) {
                return std::isnan(sample) || sample == static_cast<float>(stored);
            }));
        }
    };
    const auto holed = [](double mark) {
        return [=](int x, int z) { return x % 8 == 3 && z % 4 == 1 ? mark : hillAt(x, z); };
    };
    check(gridOf<std::uint16_t>(64, 64, [](int x, int z) { return 70 * hillAt(x, z); }), 0);
    check(gridOf<std::int16_t>(64, 64, [](int x, int z) { return hillAt(x, z) - 500; }), 0);
    check(gridOf<std::int16_t>(64, 64, holed(-32768)), 128);
    check(gridOf<std::int16_t>(64, 64, holed(-9999)), 128);
    check(gridOf<float>(64, 64, holed(std::nan(""))), 128);
    check(gridOf<float>(64, 64, holed(-3.4e38)), 128);
    const std::string oblong = packed(gridOf<std::uint16_t>(60, 35, hillAt));
    BOOST_TEST(failsWith(tryToRead("land.r16", oblong), "set width"));
    BOOST_TEST(read("land.r16", oblong, "width=60").height == 35);
}

BOOST_AUTO_TEST_CASE(outliers_are_few_and_far_from_all_else)
{
    const auto rangeOf = [](const std::function<double(int, int)>& heightAt) {
        Elevation image;
        image.reserve(200, 200);
        image.samples = gridOf<float>(200, 200, heightAt);
        const auto [lowest, highest] = rangeWithoutOutliers(image);
        return std::format("{} {}", lowest, highest);
    };
    BOOST_TEST(rangeOf([](int x, int z) { return z == 9 && x % 20 == 5 ? 500 * (x - 100) : x; }) == "0 199");
    BOOST_TEST(rangeOf([](int x, int z) { return z == 0 ? 65535 : x; }) == "0 199");
    const auto stack = [](int x, int z) {
        return z == 9 && x > 99 && x < 104 ? std::array{380, 560, 1000, 560}[x - 100] : x;
    };
    BOOST_TEST(rangeOf(stack) == "0 1000");
    const auto cone = [](int x, int z) { return std::max(0, 900 - 100 * (std::abs(x - 50) + std::abs(z - 50))); };
    BOOST_TEST(rangeOf(cone) == "0 900");
    BOOST_TEST(rangeOf([&](int x, int z) { return x + z == 0 ? 30000 : cone(x, z); }) == "0 900");
    BOOST_TEST(rangeOf([](int x, int z) { return x < 40 && z < 40 ? 5000 : x; }) == "0 5000");
    BOOST_TEST(rangeOf([](int x, int z) { return x == 7 && z == 7 ? 90 : 0; }) == "0 90");
}

BOOST_AUTO_TEST_CASE(an_unsupported_format_is_named)
{
    for (const auto& [start, name] : {std::pair("\xff\xd8\xff\xe0"s, "a JPEG picture"),
                                      {"RIFF1234WEBPVP8L", "WebP"},
                                      {"v/1\1", "OpenEXR"},
                                      {"\0\0\0\x0cjP  \r\n\x87\n"s, "JPEG 2000"},
                                      {"BM", "BMP"},
                                      {"CDF\1", "netCDF"},
                                      {"\x89HDF\r\n", "HDF5"},
                                      {"LASF", "point cloud"},
                                      {"UHL1", "DTED"},
                                      {"north: 5\n", "GRASS"},
                                      {"PK\3\4", "zip archive"},
                                      {"0,0,5\n1,0,6\n", "text"}}) {
        // The file's size is a square number, as a raw heightmap's would be.
        const Result<Elevation> refused = tryToRead("land", start + std::string(4096 - start.size(), ' '));
        BOOST_TEST(failsWith(refused, name));
        BOOST_TEST(!failsWith(refused, "damaged"));
    }
    BOOST_TEST(read("land.r8", "BMMM").width == 2);
    BOOST_TEST(failsWith(tryToRead("land.hdr", "ncols 2\nnrows 2\n"), "choose the heightmap"));
    BOOST_TEST(failsWith(tryToRead("land.png", ""), "empty"));
}

BOOST_AUTO_TEST_CASE(a_truncated_image_is_refused_or_read_whole)
{
    for (const std::string& bytes : {square().doubles(33550, {1, 1, 0}).file(), pngRow(4, 8, 0, "\1\2\3\4")})
        for (std::size_t kept = 4; kept < bytes.size(); ++kept)
            if (const Result<Elevation> image = tryToRead("cut", bytes.substr(0, kept)))
                BOOST_TEST(image->samples == std::vector<float>({1, 2, 3, 4}));
            else
                BOOST_TEST(failsWith(image, "cut short"));
}

BOOST_AUTO_TEST_SUITE_END()
