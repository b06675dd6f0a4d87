#include "dialogs/form_dialog.hpp"
#include "menus/menus.hpp"
#include "model/qt_text.hpp"
#include "widgets/theme.hpp"

#include <QActionGroup>
#include <QLineEdit>
#include <QSpinBox>
#include <QToolBar>

namespace terrane {
namespace {

void askWhereToGo(Document& document, WorldView& view)
{
    const glm::ivec3 here(glm::floor(view.camera().position));
    auto* dialog = new FormDialog(view.window(), QMenu::tr("Go to Coordinates"), QMenu::tr("Go"));
    const QLineEdit* line =
        dialog->addLine(QMenu::tr("x, y, z or x, z"), toQt(std::format("{}, {}, {}", here.x, here.y, here.z)));
    const auto typed = [line] { return valueOrThrow(Destination::parse(line->text().toStdString())); };
    QObject::connect(dialog, &QDialog::accepted, &view, [&, typed] { document.goTo(typed(), view.camera()); });
    dialog->start(typed);
}

void askForBookmark(Document& document, WorldView& view)
{
    auto* dialog = new FormDialog(view.window(), QMenu::tr("Add Bookmark"), QMenu::tr("Add"));
    QLineEdit* line = dialog->addLine(QMenu::tr("Name"), QMenu::tr("Place %1").arg(document.bookmarks().size() + 1));
    line->setMaxLength(100);
    const auto name = [line] { return line->text().simplified().toStdString(); };
    QObject::connect(dialog, &QDialog::accepted, &view, [&, name] {
        std::vector<Bookmark> bookmarks = document.bookmarks();
        bookmarks.push_back({name(), view.camera()});
        document.setBookmarks(std::move(bookmarks));
    });
    dialog->start([&document, name] {
        if (name().empty() || std::ranges::contains(document.bookmarks(), name(), &Bookmark::name))
            throwError("give it a name of its own");
    });
}

void addBookmarks(QMenu& menu, Document& document, WorldView& view)
{
    menu.setObjectName("bookmarks");
    addCommand(menu, {QMenu::tr("&Add Bookmark…"), "Ctrl+B"}, [&] { askForBookmark(document, view); });
    QMenu* removal = menu.addMenu(QMenu::tr("&Remove"));
    menu.addSeparator();
    QObject::connect(&menu, &QMenu::aboutToShow, &menu, [&, removal, fixed = menu.actions().size()] {
        qDeleteAll(menu.actions().mid(fixed));
        removal->clear();
        removal->setEnabled(!document.bookmarks().empty());
        for (const Bookmark& bookmark : document.bookmarks()) {
            const QString text = plainMenuText(toQt(bookmark.name));
            menu.addAction(text, &view, [&view, camera = bookmark.camera] { view.setCamera(camera); });
            removal->addAction(text, &view, [&document, name = bookmark.name] {
                std::vector<Bookmark> bookmarks = document.bookmarks();
                std::erase_if(bookmarks, [&](const Bookmark& other) { return other.name == name; });
                document.setBookmarks(std::move(bookmarks));
            });
        }
    });
}

void addSlice(QMenu& menu, QToolBar& bar, Document& document, WorldView& view)
{
    auto* height = new QSpinBox;
    height->setObjectName("slice");
    height->setPrefix(QMenu::tr("y ≤ "));
    height->setToolTip(QMenu::tr("The highest blocks that show. Comma lowers it, and full stop raises it."));
    height->setKeyboardTracking(false);
    QAction* slice = addCommand(
        menu,
        {QMenu::tr("&Height Slice"), "H", "slice", QMenu::tr("Hide everything above a height, to work underground")},
        [] {});
    slice->setCheckable(true);
    bar.addAction(slice);
    QAction* field = bar.addWidget(height);
    field->setVisible(false);
    const auto apply = [=, &view] {
        view.setSlice(slice->isChecked() ? std::optional(height->value()) : std::nullopt);
    };
    QObject::connect(height, &QSpinBox::valueChanged, &view, apply);
    QObject::connect(slice, &QAction::toggled, &view, [=, &document, &view](bool on) {
        const HeightRange range = document.snapshot().state.recipe.height;
        height->setRange(range.min, range.max);
        if (const std::optional<RayHit> hit = on ? view.lookedAt() : std::nullopt)
            height->setValue(hit->voxel.y - 1);
        field->setVisible(on);
        apply();
    });
    QObject::connect(&document, &Document::aboutToClose, slice, [slice] { slice->setChecked(false); });
    const auto addStep = [&](const Command& command, int rise) {
        QAction* action = addCommand(menu, command, [height, rise] { height->setValue(height->value() + rise); });
        action->setEnabled(false);
        QObject::connect(slice, &QAction::toggled, action, &QAction::setEnabled);
    };
    addStep({QMenu::tr("&Lower the Slice"), ","}, -1);
    addStep({QMenu::tr("&Raise the Slice"), "."}, 1);
}

} // namespace

void addNavigation(QMenu& menu, QToolBar& bar, Document& document, WorldView& view)
{
    bar.addAction(addCommand(menu, {QMenu::tr("&Frame Selection"), "F", "frame"}, [&] { view.frameSelection(); }));
    bar.addAction(addCommand(menu, {QMenu::tr("&Go to Coordinates…"), "Ctrl+G", "locate"},
                             [&] { askWhereToGo(document, view); }));
    addCommand(menu, {QMenu::tr("Go to &Spawn"), "Home"}, [&] { document.goToSpawn(); });
    addBookmarks(*menu.addMenu(QMenu::tr("&Bookmarks")), document, view);
    menu.addSeparator();
    addSlice(menu, bar, document, view);
}

QList<QAction*> addComparison(QMenu& menu, Document& document)
{
    QAction* pin = addCommand(menu,
                              {QMenu::tr("&Pin This Recipe"), "Shift+C", nullptr,
                               QMenu::tr("Keep this recipe, and this build of its generator, to compare with")},
                              [&] { document.pin(); });
    pin->setIconText(QMenu::tr("Pin"));
    QAction* flip = addCommand(menu,
                               {QMenu::tr("&Compare with Pinned Recipe"), "C", nullptr,
                                QMenu::tr("Flip between the world's recipe and the pinned one")},
                               [&] { document.flip(); });
    flip->setIconText(QMenu::tr("Show Pinned"));
    flip->setCheckable(true);
    flip->setEnabled(false);
    QObject::connect(&document, &Document::changed, flip, [&document, flip] {
        flip->setEnabled(document.hasPin());
        flip->setChecked(document.showsPin());
    });
    return {pin, flip};
}

void addThemes(QMenu& menu)
{
    auto* group = new QActionGroup(&menu);
    const auto add = [&](Theme theme, const QString& name) {
        QAction* action = group->addAction(addCommand(menu, {name}, [theme] { applyTheme(theme); }));
        action->setCheckable(true);
        action->setChecked(theme == savedTheme());
    };
    add(Theme::System, QMenu::tr("As the &System"));
    add(Theme::Light, QMenu::tr("&Light"));
    add(Theme::Dark, QMenu::tr("&Dark"));
}

} // namespace terrane
