#include "dialogs/new_generator_dialog.hpp"
#include "hosting/hot_reloader.hpp"
#include "support/files.hpp"
#include "support/window_fixture.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QInputDialog>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSlider>
#include <QStyle>
#include <QStyleOptionSlider>
#include <QToolButton>

using namespace terrane;
using namespace terrane::testing;
namespace fs = std::filesystem;

namespace {

/// The window, with the user's plugin folder watched as the program watches it.
struct AuthoringFixture : WindowFixture {
    fs::path mine = hostPaths().userPlugins;
    std::optional<PluginHost> host;
    std::optional<HotReloader> reloader;

    AuthoringFixture() { fs::remove_all(mine); }

    void openWatched()
    {
        PluginHost& watched = host.emplace(pluginSearchPath(hostPaths()), hostPaths());
        plugins = watched.plugins();
        openFromAbove();
        reloader.emplace(
            watched, [this](const Plugins& fresh) { document->setPlugins(fresh); },
            [this](const BuildReport& report) { model->projects.reportBuild(report); });
    }

    void switchTo(const std::string& generator) const
    {
        document->changeRecipe({generator, {}, {}});
        settle();
    }

    template <class Control>
    Control& control(const char* setting, const QString& name = {}) const
    {
        auto* row = window->findChild<QWidget*>("generatorDock")->findChild<QWidget*>(setting);
        BOOST_TEST_REQUIRE(row != nullptr, setting);
        return *row->findChild<Control*>(name);
    }

    void type(const char* setting, const QString& text) const
    {
        auto& field = control<QLineEdit>(setting);
        field.selectAll();
        QTest::keyClicks(&field, text);
        QTest::keyClick(&field, Qt::Key_Return);
        settle();
    }

    const WorldState& state() const { return document->snapshot().state; }
    std::string setting(const char* key) const { return toText(state().recipe.settings.at(key)); }
    bool has(int y, std::string_view name) const
    {
        return blockAt(*document->session()->streamer().column({0, 0}), y) == block(name);
    }
    QPlainTextEdit& messages() const { return *window->findChild<QPlainTextEdit*>("pluginMessages"); }
    void awaitMessage(const QString& part) const
    {
        waitUntil([&] { return messages().toPlainText().contains(part); });
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(plugin_authoring_suite, AuthoringFixture)

BOOST_AUTO_TEST_CASE(dragging_a_slider_shows_at_once_and_is_one_undo_step)
{
    save(mine / "evolving" LIBRARY_EXTENSION, evolvingBuild("First"));
    openWatched();
    switchTo("evolving");
    auto& slider = control<QSlider>("level");
    // A new row gets its size only when the event loop comes to it, which moves the handle.
    waitUntil([&] { return slider.isVisible(); });
    for (const QWidget* owner = &slider; owner != nullptr; owner = owner->parentWidget())
        QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    QStyleOptionSlider option;
    option.initFrom(&slider);
    option.maximum = slider.maximum();
    option.sliderPosition = slider.value();
    QPoint pointer =
        slider.style()->subControlRect(QStyle::CC_Slider, &option, QStyle::SC_SliderHandle, &slider).center();
    QTest::mousePress(&slider, Qt::LeftButton, {}, pointer);
    BOOST_TEST_REQUIRE(slider.isSliderDown());
    for (int move = 0; move < 3; ++move) {
        QTest::mouseMove(&slider, pointer -= QPoint(4, 0));
        const int level = control<QLineEdit>("level").text().toInt();
        BOOST_TEST(level < 63);
        waitUntil([&] { return has(level, "grass_block"); });
        BOOST_TEST((setting("level") == "63" && state().history.undoSteps == 1));
    }
    QTest::mouseRelease(&slider, Qt::LeftButton, {}, pointer);
    settle();
    BOOST_TEST(state().history.undoSteps == 2);
    BOOST_TEST(has(std::stoi(setting("level")), "grass_block"));
    press(Qt::Key_Z, Qt::ControlModifier);
    BOOST_TEST((has(63, "grass_block") && slider.value() == 63));
}

BOOST_AUTO_TEST_CASE(settings_can_be_typed_refused_reset_and_kept_as_presets)
{
    openFromAbove();
    type("surface", "bricks");
    BOOST_TEST(showsBricks());
    type("ground", "1e9");
    BOOST_TEST(mentions(text("bannerText").toStdString(), "from -2016 to 2015"));
    BOOST_TEST(control<QLineEdit>("ground").text().toStdString() == "63");

    const QString name = QStringLiteral("<b>a/b</b> \\ 山");
    window->findChild<QToolButton*>("savePreset")->click();
    auto* dialog = window->findChild<QInputDialog*>();
    dialog->setTextValue(name);
    dialog->accept();
    control<QToolButton>("surface", "reset").click();
    settle();
    auto* presets = window->findChild<QComboBox*>("preset");
    BOOST_TEST((!showsBricks() && presets->currentText() == "Defaults"));
    QTest::keyClick(presets, Qt::Key_Down);
    settle();
    BOOST_TEST((showsBricks() && presets->currentText() == name));
    window->findChild<QToolButton*>("removePreset")->click();
    BOOST_TEST(presets->count() == 1);

    const std::int64_t seed = state().recipe.seed;
    window->findChild<QToolButton*>("dice")->click();
    settle();
    BOOST_TEST((state().recipe.seed != seed && state().history.undoSteps == 4));
}

BOOST_AUTO_TEST_CASE(a_reload_keeps_the_camera_renews_the_form_and_can_be_compared_with_the_last_build)
{
    save(mine / "evolving" LIBRARY_EXTENSION, evolvingBuild("First"));
    openWatched();
    switchTo("evolving");
    press(Qt::Key_C, Qt::ShiftModifier);
    const glm::dvec3 position = view().camera().position;

    save(mine / "evolving" LIBRARY_EXTENSION, evolvingBuild("Second"));
    waitUntil([&] { return showsBricks(); });
    BOOST_TEST((window->findChild<QWidget*>("top") && !window->findChild<QWidget*>("old")));
    press(Qt::Key_C);
    BOOST_TEST(!showsBricks());
    press(Qt::Key_C);
    BOOST_TEST(showsBricks());
    BOOST_TEST((view().camera().position == position && state().history.undoSteps == 1));
}

BOOST_AUTO_TEST_CASE(the_plugins_panel_says_why_a_build_is_refused_or_fails)
{
    save(mine / "evolving" LIBRARY_EXTENSION, evolvingBuild("Second"));
    openWatched();
    switchTo("evolving");
    BOOST_TEST(!messages().isVisible());
    save(mine / "evolving" LIBRARY_EXTENSION, evolvingBuild("Unlinked"));
    awaitMessage(unlinkedName);
    BOOST_TEST((messages().isVisible() && showsBricks()));

    save(mine / "evolving" LIBRARY_EXTENSION, evolvingBuild("Crashing"));
    awaitMessage(aborted);
    BOOST_TEST(mentions(text("bannerText").toStdString(), "evolving failed on the tile at"));
    BOOST_TEST(showsBricks());
    save(mine / "evolving" LIBRARY_EXTENSION, evolvingBuild("First"));
    waitUntil([&] { return messages().toPlainText().isEmpty() && !showsBricks(); });
    BOOST_TEST(!window->findChild<QWidget*>("banner")->isVisible());
}

BOOST_AUTO_TEST_CASE(another_build_is_reported_once_on_opening_and_never_while_its_author_works)
{
    const auto bannerShows = [&] { return window->findChild<QWidget*>("banner")->isVisible(); };
    const auto reopen = [&](const char* build) {
        reloader.reset();
        close();
        save(mine / "evolving" LIBRARY_EXTENSION, evolvingBuild(build));
        openWatched();
    };
    save(mine / "evolving" LIBRARY_EXTENSION, evolvingBuild("First"));
    openWatched();
    switchTo("evolving");
    click(Qt::LeftButton);
    save(mine / "evolving" LIBRARY_EXTENSION, evolvingBuild("Second"));
    waitUntil([&] { return text("provenance").contains("another build"); });
    BOOST_TEST(!bannerShows());
    reopen("Second");
    BOOST_TEST(!bannerShows());

    window->findChild<QToolButton*>("acceptProvenance")->click();
    waitUntil([&] { return text("provenance").isEmpty(); });
    reopen("First");
    waitUntil([&] { return bannerShows() && text("bannerText").contains("another build"); });
    reopen("First");
    BOOST_TEST((!bannerShows() && text("provenance").contains("another build")));
}

BOOST_AUTO_TEST_CASE(another_version_is_offered_and_the_choice_can_be_undone)
{
    save(mine / "evolving" LIBRARY_EXTENSION, evolvingBuild("First"));
    openWatched();
    switchTo("evolving");
    save(mine / "evolving" LIBRARY_EXTENSION, evolvingBuild("Bumped"));
    auto* remedy = window->findChild<QToolButton*>("remedy");
    waitUntil([&] { return remedy->isVisible(); });
    BOOST_TEST(remedy->text().toStdString() == "Use Version 2");
    remedy->click();
    settle();
    BOOST_TEST((showsBricks() && state().recipe.version == 2));
    press(Qt::Key_Z, Qt::ControlModifier);
    BOOST_TEST(state().recipe.version == 1U);
    waitUntil([&] { return remedy->isVisible(); });
}

BOOST_AUTO_TEST_CASE(new_generator_makes_builds_and_shows_a_project_and_its_compiler_errors)
{
    openWatched();
    for (const auto& [id, language] : {std::pair("quick", 0), {"fast", 1}}) {
        askForNewGenerator(*model, window.get(), false);
        const QDialog& dialog = *window->findChildren<QDialog*>().back();
        QPushButton* create = dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok);
        for (const char* refused : {"terrain", "../up", ""}) {
            dialog.findChild<QLineEdit*>("id")->setText(refused);
            BOOST_TEST(!create->isEnabled());
        }
        dialog.findChild<QLineEdit*>("id")->setText(id);
        dialog.findChild<QComboBox*>("language")->setCurrentIndex(language);
        dialog.findChild<QCheckBox*>()->setChecked(false);
        create->click();
        const std::string wanted = id;
        waitUntil([&] { return wanted == state().recipe.generator; });
    }
    const fs::path source = mine / "fast/fast.cpp";
    const std::string text = contentsOf(source);
    save(source, text + "oops");
    awaitMessage("fast.cpp:");
    save(source, std::string(text).replace(text.find("\"stone\""), 7, "\"tuff\""));
    waitUntil([&] { return has(-60, "tuff") && messages().toPlainText().isEmpty(); });
}

BOOST_AUTO_TEST_SUITE_END()
