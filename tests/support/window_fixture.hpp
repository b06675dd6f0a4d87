#pragma once

#include "main_window.hpp"
#include "support/checks.hpp"
#include "support/pictures.hpp"

#include <QLabel>
#include <QSettings>
#include <QTest>

namespace terrane::testing {

/// Opens a real window on a flat world. `openFromAbove` points the camera down at the block at 0, 63, 0.
struct WindowFixture : Scratch {
    WithDisplay display;
    Plugins plugins = shippedPlugins().plugins();
    std::unique_ptr<EditorModel> model;
    Document* document = nullptr;
    std::unique_ptr<MainWindow> window;

    WindowFixture()
    {
        QSettings().clear();
        QSettings().setValue("knowsHowToMove", true);
        QSettings().setValue("packs/on", false); // This machine may have Minecraft installed.
        valueOrThrow(World::create(folder, recipeOf("flat")));
    }

    /// Shows the window with no world in it.
    void launch(GraphicsApi api = GraphicsApi::OpenGl)
    {
        model = std::make_unique<EditorModel>(plugins, Executor(2));
        document = &model->document;
        window = std::make_unique<MainWindow>(*model, api, lowEffects);
        window->resize(1100, 640);
        view().setViewDistance(64);
        window->show();
        window->activateWindow();
        BOOST_TEST_REQUIRE(QTest::qWaitForWindowActive(window.get(), 60'000));
    }

    /// Opens the world, and takes up the Place tool.
    void open(GraphicsApi api = GraphicsApi::OpenGl)
    {
        launch(api);
        document->open(folder);
        waitUntil([&] { return document->isOpen(); });
        model->editing.use(&Toolbox::takeUpBlocks);
        settle();
    }

    void openFromAbove(GraphicsApi api = GraphicsApi::OpenGl)
    {
        open(api);
        setCamera({.position = {0.5, 72, 0.5}, .pitch = -90});
        settle();
    }

    void close()
    {
        window->close();
        window.reset();
        model.reset();
    }

    WorldView& view() const { return window->view(); }
    QPoint centreOfView() const { return view().mapTo(window.get(), view().rect().center()); }
    void setCamera(const Camera& camera) const { model->navigator.setCamera(camera); }
    QString text(const char* label) const { return window->findChild<QLabel*>(label)->text(); }
    static void waitUntil(const std::function<bool()>& done) { BOOST_TEST_REQUIRE(QTest::qWaitFor(done, 60'000)); }

    void settle() const
    {
        waitUntil([&] {
            Session* session = document->session();
            if (!session || session->pending() > 0 || document->reads().running() > 0)
                return false;
            view().repaint();
            return session->streamer().status().waiting == 0 && !session->streamer().waitForUpdates();
        });
        // A changed form lays itself out, is given its height, and moves the panel beneath, each in a round of its own.
        for (int round = 0; round < 5; ++round)
            QCoreApplication::processEvents();
    }

    /// Clicks and keys go through the window system's queue, as real input does.
    void click(Qt::MouseButton button, Qt::KeyboardModifiers modifiers = {}) const
    {
        QTest::mouseClick(window->windowHandle(), button, modifiers, centreOfView());
        settle();
    }
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) const
    {
        QTest::keyClick(window->windowHandle(), key, modifiers);
        settle();
    }

    QColor colourUnderCursor() const { return meanColour(view().grabFramebuffer(), {0.49, 0.49, 0.02, 0.02}); }
    bool showsBricks() const { return colourUnderCursor().red() > colourUnderCursor().green() + 20; }
};

} // namespace terrane::testing
