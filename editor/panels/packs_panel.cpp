#include "panels/panels.hpp"
#include "widgets/path_dialog.hpp"
#include "widgets/theme.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QListWidget>
#include <QMenu>
#include <QPlainTextEdit>
#include <QToolButton>

namespace terrane {
namespace {

/// Chooses the game and the resource packs that blocks are drawn with, and lists what is wrong with them.
class PacksPanel : public QWidget {
public:
    explicit PacksPanel(const WindowContext& ui);

private:
    enum class Game : std::uint8_t { Installed, Chosen, Another };

    QHBoxLayout* makeButtons(ActionRegistry& actions);
    void browse(const QString& title, const QString& filter);
    void change(const std::function<void(PackLibrary::Choice&)>& edit);
    void chooseGame();
    void moveSelected(int rows);
    void showChoice();
    void showProblems();

    PackLibrary& library_;
    QCheckBox* isOn_;
    QComboBox* game_;
    /// The top row covers the others, as in the game.
    QListWidget* list_;
    QPlainTextEdit* problems_;
};

PacksPanel::PacksPanel(const WindowContext& ui)
    : library_(ui.model.packs),
      isOn_(new QCheckBox(tr("Show blocks as in Minecraft"))),
      game_(new QComboBox),
      list_(new QListWidget),
      problems_(new QPlainTextEdit)
{
    isOn_->setObjectName("packsOn");
    isOn_->setToolTip(tr("Packs change only the picture, and never a world"));
    game_->setObjectName("packsGame");
    game_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    list_->setObjectName("packs");
    list_->setToolTip(tr("Resource packs and mods. Each covers those below it."));
    list_->setMinimumHeight(40);
    problems_->setObjectName("packProblems");
    problems_->setReadOnly(true);
    problems_->setMinimumHeight(40);
    for (QWidget* control : std::initializer_list<QWidget*>{isOn_, game_, list_})
        control->setFocusPolicy(Qt::TabFocus); // a click leaves the flight keys with the view

    auto* gameRow = new QFormLayout;
    gameRow->addRow(tr("Game"), game_);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(isOn_);
    layout->addLayout(gameRow);
    layout->addWidget(list_, 1);
    layout->addLayout(makeButtons(ui.actions));
    layout->addWidget(problems_, 1);

    connect(isOn_, &QCheckBox::clicked, this,
            [this](bool isOn) { change([isOn](PackLibrary::Choice& choice) { choice.isOn = isOn; }); });
    connect(game_, &QComboBox::activated, this, &PacksPanel::chooseGame);
    connect(&library_, &PackLibrary::choiceChanged, this, &PacksPanel::showChoice);
    connect(&library_, &PackLibrary::problemsChanged, &ui.refresh, &RefreshThrottle::request);
    connect(&ui.refresh, &RefreshThrottle::due, this, &PacksPanel::showProblems);
    showChoice();
    showProblems();
}

QHBoxLayout* PacksPanel::makeButtons(ActionRegistry& actions)
{
    auto* row = new QHBoxLayout;
    const auto add = [&](const char* name, const char* icon, const QString& help) {
        auto* button = new QToolButton;
        button->setObjectName(name);
        button->setIcon(iconNamed(icon));
        button->setText(help);
        button->setToolTip(help);
        button->setAutoRaise(true);
        button->setFocusPolicy(Qt::TabFocus);
        row->addWidget(button);
        return button;
    };
    QToolButton* adding = add("addPack", "add", tr("Add"));
    adding->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    adding->setPopupMode(QToolButton::InstantPopup);
    adding->setMenu(new QMenu(tr("Resource Packs › Add"), adding));
    actions.add(*adding->menu(), {"packs.addFile", tr("A Zip or a Mod's Jar…")},
                [this] { browse(tr("Add a Pack"), tr("Packs and mods (*.zip *.jar)")); });
    actions.add(*adding->menu(), {"packs.addFolder", tr("A Folder…")}, [this] { browse(tr("Add a Pack"), {}); });
    connect(add("raisePack", "up", tr("Move up")), &QToolButton::clicked, this, [this] { moveSelected(-1); });
    connect(add("lowerPack", "down", tr("Move down")), &QToolButton::clicked, this, [this] { moveSelected(1); });
    connect(add("removePack", "delete", tr("Take off the list")), &QToolButton::clicked, this, [this] {
        if (const int selected = list_->currentRow(); selected >= 0)
            change([=](PackLibrary::Choice& choice) { choice.packs.erase(choice.packs.end() - 1 - selected); });
    });
    row->addStretch();
    return row;
}

/// Without a filter, this asks for a folder.
void PacksPanel::browse(const QString& title, const QString& filter)
{
    const QDir usual(QDir::home().filePath(".minecraft/resourcepacks"));
    QFileDialog& dialog = askForPath(this, title, usual.exists() ? usual.path() : QDir::homePath(),
                                     [this](const std::filesystem::path& path) { library_.add(path); });
    dialog.setFileMode(filter.isEmpty() ? QFileDialog::Directory : QFileDialog::ExistingFile);
    if (!filter.isEmpty())
        dialog.setNameFilter(filter);
}

void PacksPanel::change(const std::function<void(PackLibrary::Choice&)>& edit)
{
    PackLibrary::Choice choice = library_.choice();
    edit(choice);
    library_.choose(std::move(choice));
}

void PacksPanel::chooseGame()
{
    const auto game = static_cast<Game>(game_->currentData().toInt());
    if (game == Game::Installed)
        change([](PackLibrary::Choice& choice) { choice.game.clear(); });
    else if (game == Game::Another)
        browse(tr("Choose Minecraft's Jar"), tr("Jars (*.jar)"));
    showChoice();
}

void PacksPanel::moveSelected(int rows)
{
    const int from = list_->currentRow();
    if (from < 0 || from + rows < 0 || from + rows >= list_->count())
        return;
    change([=](PackLibrary::Choice& choice) {
        std::swap(choice.packs.rbegin()[from], choice.packs.rbegin()[from + rows]);
    });
    list_->setCurrentRow(from + rows);
}

void PacksPanel::showChoice()
{
    const PackLibrary::Choice& choice = library_.choice();
    const std::optional<std::filesystem::path>& installed = library_.installedGame();
    isOn_->setChecked(choice.isOn);
    game_->clear();
    game_->addItem(installed ? tr("Installed: %1").arg(pathToQt(installed->parent_path().filename()))
                             : tr("None is installed"),
                   std::to_underlying(Game::Installed));
    if (!choice.game.empty())
        game_->addItem(pathToQt(choice.game.filename()), std::to_underlying(Game::Chosen));
    game_->setCurrentIndex(game_->count() - 1);
    game_->addItem(tr("Choose a jar…"), std::to_underlying(Game::Another));
    const int selected = list_->currentRow();
    list_->clear();
    for (const std::filesystem::path& pack : choice.packs | std::views::reverse)
        (new QListWidgetItem(pathToQt(pack.filename()), list_))->setToolTip(plainToolTip(pathToQt(pack)));
    list_->setCurrentRow(std::min(selected, list_->count() - 1));
}

void PacksPanel::showProblems()
{
    const QString text = library_.problems().join('\n');
    problems_->setVisible(!text.isEmpty());
    if (text != problems_->toPlainText())
        problems_->setPlainText(text);
}

} // namespace

const PanelType packsPanel{"packs", "Packs", "Resource packs and Minecraft's textures", makePanel<PacksPanel>,
                           PanelGroup::Lists};

} // namespace terrane
