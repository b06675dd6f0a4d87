#include "dialogs/start_screen.hpp"

#include "dialogs/new_generator_dialog.hpp"
#include "model/world_folders.hpp"

#include "widgets/theme.hpp"

#include <QKeyEvent>
#include <QLabel>
#include <QListWidget>
#include <QPointer>
#include <QPushButton>
#include <QToolButton>
#include <QVBoxLayout>

namespace terrane {
namespace {

constexpr QSize cardPicture{208, 117};

QLabel* makeHeading(const QString& text)
{
    auto* heading = new QLabel(text);
    QFont font = heading->font();
    font.setPointSizeF(1.5 * font.pointSizeF());
    heading->setFont(font);
    return heading;
}

} // namespace

StartScreen::StartScreen(const WindowContext& ui)
    : model_(ui.model),
      noWorlds_(new QLabel(tr("The worlds that you make or open will be listed here."))),
      worlds_(new QListWidget)
{
    setObjectName("startScreen");
    noWorlds_->setForegroundRole(QPalette::PlaceholderText);
    noWorlds_->hide();
    worlds_->setObjectName("startWorlds");
    worlds_->setViewMode(QListView::IconMode);
    worlds_->setMovement(QListView::Static);
    worlds_->setResizeMode(QListView::Adjust);
    worlds_->setIconSize(cardPicture);
    worlds_->setGridSize(cardPicture + QSize(20, 24 + 2 * fontMetrics().lineSpacing()));
    worlds_->setFrameShape(QFrame::NoFrame);
    worlds_->viewport()->setAutoFillBackground(false);
    worlds_->viewport()->setCursor(Qt::PointingHandCursor);
    setFocusProxy(worlds_);
    auto* other = new QPushButton(tr("Open Another…"));
    auto* heading = new QHBoxLayout;
    heading->addWidget(makeHeading(tr("Recent worlds")), 1);
    heading->addWidget(other);

    auto* column = new QWidget;
    column->setMaximumWidth(5 * worlds_->gridSize().width() + 8);
    auto* rows = new QVBoxLayout(column);
    rows->setContentsMargins(0, 24, 0, 0);
    rows->setSpacing(12);
    rows->addWidget(makeHeading(tr("Start a map")));
    rows->addLayout(makeBeginnings(ui));
    rows->addSpacing(16);
    rows->addLayout(heading);
    rows->addWidget(noWorlds_);
    rows->addWidget(worlds_, 1);
    (new QHBoxLayout(this))->addWidget(column);

    connect(other, &QPushButton::clicked, ui.actions["file.open"], &QAction::trigger);
    const auto openItem = [this](const QListWidgetItem* item) {
        open(pathFromQt(item->data(Qt::UserRole).toString()));
    };
    connect(worlds_, &QListWidget::itemClicked, this, openItem);
    connect(worlds_, &QListWidget::itemActivated, this, openItem);
}

QLayout* StartScreen::makeBeginnings(const WindowContext& ui)
{
    auto* row = new QHBoxLayout;
    row->setSpacing(12);
    const auto add = [&](const char* name, const QString& text, const QString& help,
                         const std::function<void()>& begin) {
        QToolButton* button = beginnings_.emplace_back(new QToolButton);
        button->setObjectName(name);
        button->setIcon(iconNamed(name));
        button->setIconSize({160, 90});
        button->setText(text);
        button->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
        button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        button->setMinimumHeight(button->sizeHint().height() + 12);
        button->setCursor(Qt::PointingHandCursor);
        auto* note = new QLabel(help);
        note->setWordWrap(true);
        note->setAlignment(Qt::AlignHCenter | Qt::AlignTop);
        note->setForegroundRole(QPalette::PlaceholderText);
        auto* card = new QVBoxLayout;
        card->setSpacing(4);
        card->addWidget(button);
        card->addWidget(note);
        row->addLayout(card, 1);
        connect(button, &QToolButton::clicked, this, begin);
    };
    const auto triggering = [&ui](const char* id) { return [action = ui.actions[id]] { action->trigger(); }; };
    add("start_island", tr("New Island"), tr("Of the size that you choose, with sea all round"),
        triggering("file.newIsland"));
    add("start_endless", tr("Endless Land"), tr("Mountains, rivers and woods, to the horizon"), triggering("file.new"));
    add("start_heightmap", tr("Heightmap"), tr("From a picture, or from real elevation data"),
        triggering("file.openHeightmap"));
    add("start_seed", tr("Minecraft Seed"), tr("The game's own land, with any data packs"),
        triggering("file.newFromSeed"));
    add("start_save", tr("Minecraft Save"), tr("Edit on top of a save, which stays as it is"),
        triggering("file.openSave"));
    add("start_generator", tr("Generator Project"), tr("Write your own land, in Lua or C++"),
        [this] { askForNewGenerator(model_, window(), true); });
    return row;
}

void StartScreen::showEvent(QShowEvent* event)
{
    QWidget::showEvent(event);
    model_.background.run([self = QPointer(this), folders = recentWorlds()] {
        std::vector<RecentWorld> worlds;
        for (const std::filesystem::path& folder : folders)
            if (const QFileInfo file(pathToQt(folder / Store::fileName)); file.exists())
                worlds.push_back({pathToQt(folder), QImage(pathToQt(thumbnailOf(folder))), file.lastModified()});
        return [self, worlds] {
            if (self)
                self->display(worlds);
        };
    });
}

void StartScreen::display(const std::vector<RecentWorld>& worlds)
{
    worlds_->clear();
    for (const RecentWorld& world : worlds) {
        QIcon picture = iconNamed("start_endless");
        if (const QPixmap thumbnail = QPixmap::fromImage(world.thumbnail); !thumbnail.isNull()) {
            picture = QIcon(thumbnail);
            picture.addPixmap(thumbnail, QIcon::Selected); // Qt would tint it.
        }
        const QString name =
            fontMetrics().elidedText(QDir(world.folder).dirName(), Qt::ElideMiddle, cardPicture.width());
        auto* item =
            new QListWidgetItem(picture, name + '\n' + locale().toString(world.changed.date(), "d MMM yyyy"), worlds_);
        item->setData(Qt::UserRole, world.folder);
        item->setToolTip(plainToolTip(world.folder));
    }
    worlds_->setCurrentRow(0);
    noWorlds_->setVisible(worlds.empty());
    if (worlds.empty())
        beginnings_.front()->setFocus();
}

void StartScreen::open(const std::filesystem::path& folder)
{
    if (model_.document.isOpen() && QDir(pathToQt(folder)) == QDir(pathToQt(model_.document.folder())))
        Q_EMIT dismissed();
    else
        model_.document.open(folder);
}

void StartScreen::keyPressEvent(QKeyEvent* event)
{
    auto* focused = qobject_cast<QAbstractButton*>(focusWidget());
    if (event->key() == Qt::Key_Escape && model_.document.isOpen())
        Q_EMIT dismissed();
    else if (focused && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter))
        focused->click();
}

} // namespace terrane
