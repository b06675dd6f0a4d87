#include "dialogs/form_dialog.hpp"
#include "dialogs/heightmap_preview.hpp"
#include "support/files.hpp"
#include "support/panel_fixture.hpp"
#include "support/rasters.hpp"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QPushButton>
#include <QSpinBox>
#include <QToolButton>

using namespace terrane;
using namespace terrane::testing;

namespace {

struct HeightmapFixture : PanelFixture {
    FormDialog* dialog = nullptr;

    template <class Widget>
    Widget& field(const char* name = nullptr) const
    {
        auto* widget = name ? dialog->findChild<Widget*>(name) : dialog->findChild<Widget*>();
        BOOST_TEST_REQUIRE(widget != nullptr);
        return *widget;
    }
    bool canCreate() const { return field<QDialogButtonBox>().button(QDialogButtonBox::Ok)->isEnabled(); }
    bool says(const QString& words) const
    {
        return std::ranges::any_of(dialog->findChildren<QLabel*>(),
                                   [&](const QLabel* label) { return label->text().contains(words); });
    }
    void choose(const std::filesystem::path& file)
    {
        open();
        window->open(file);
        waitUntil([&] { return (dialog = window->findChild<FormDialog*>()) != nullptr; });
    }
    const Generator& create() const
    {
        dialog->accept();
        waitUntil([&] { return document->snapshot().state.recipe.generator == "heightmap"; });
        return *document->snapshot().generator;
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(heightmap_dialog_suite, HeightmapFixture)

BOOST_AUTO_TEST_CASE(it_previews_the_land_and_makes_it_of_the_size_and_heights_given)
{
    // The west is a level sea bed, and the east a slope.
    save(root / "coast.asc", asciiGridOf(40, 20, [](int x, int) { return std::max(x - 19, 0); }));
    choose(root / "coast.asc");
    waitUntil([&] { return canCreate(); });
    auto& preview = field<HeightmapPreview>();
    const auto colourIn = [&](const QRect& area, int percentAcross, int percentDown) {
        return preview.grab().toImage().pixelColor(area.left() + area.width() * percentAcross / 100,
                                                   area.top() + area.height() * percentDown / 100);
    };
    const auto isSea = [](const QColor& colour) { return colour.blue() > colour.red() + 50; };
    BOOST_TEST(std::abs(preview.mapArea().width() - 2 * preview.mapArea().height()) <= 2);
    BOOST_TEST((isSea(colourIn(preview.mapArea(), 25, 50)) && !isSea(colourIn(preview.mapArea(), 75, 50))));
    const QColor empty = preview.palette().base().color();
    BOOST_TEST((isSea(colourIn(preview.histogramArea(), 2, 30)) && colourIn(preview.histogramArea(), 50, 30) == empty &&
                colourIn(preview.histogramArea(), 50, 95) != empty));

    field<QSpinBox>("width").setValue(1000);
    BOOST_TEST(field<QSpinBox>("length").value() == 500);
    field<QSpinBox>("lowest").setValue(300);
    BOOST_TEST((!canCreate() && says("lowest ground is above")));
    field<QSpinBox>("lowest").setValue(70);
    BOOST_TEST(!isSea(colourIn(preview.mapArea(), 25, 50)));
    field<QSpinBox>("highest").setValue(500);
    BOOST_TEST((canCreate() && says("more than a Minecraft save holds")));

    const Generator& land = create();
    BOOST_TEST((land.bounds() == Area{{0, 0}, {999, 499}}));
    BOOST_TEST((land.groundAt({0, 9}) == 70 && land.groundAt({999, 9}) == 500));
}

BOOST_AUTO_TEST_CASE(it_suggests_a_colour_code_and_offers_the_true_size)
{
    std::filesystem::copy(SOURCE_FOLDER "/tests/cases/rgb-tiff/rgb.tif", root / "tile.tif");
    save(root / "tile.tfw", "10\n0\n0\n-5\n0\n0\n");
    choose(root / "tile.tif");
    waitUntil([&] { return canCreate(); });
    BOOST_TEST(field<QComboBox>("encoding").currentData().toString().toStdString() == "terrain-rgb");
    field<QToolButton>("trueSize").click();
    auto& range = field<QComboBox>("range");
    range.setCurrentIndex(range.findData("metres"));
    const Generator& land = create();
    BOOST_TEST((land.bounds() == Area{{0, 0}, {639, 319}}));
    BOOST_TEST((land.groundAt({0, 0}) == 162 && land.groundAt({639, 319}) == 792));
}

BOOST_AUTO_TEST_CASE(it_asks_for_the_width_of_an_oblong_raw_file)
{
    save(root / "strip.r16", packed(gridOf<std::uint16_t>(30, 7, [](int x, int) { return 100 * x; })));
    choose(root / "strip.r16");
    waitUntil([&] { return says("set width"); });
    BOOST_TEST((!canCreate() && field<QSpinBox>("rawWidth").isVisible()));
    field<QSpinBox>("rawWidth").setValue(30);
    waitUntil([&] { return canCreate(); });
    // Its 192 m of height rise 6.6 m a sample, so it takes 22 m a sample to make that a slope of 0.3.
    BOOST_TEST((create().bounds() == Area{{0, 0}, {30 * 22 - 1, 7 * 22 - 1}}));
}

BOOST_AUTO_TEST_SUITE_END()
