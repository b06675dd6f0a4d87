#include "panels/panels.hpp"
#include "system/conventions.hpp"
#include "widgets/pack_list.hpp"
#include "widgets/path_dialog.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QListWidget>
#include <QMenu>
#include <QPlainTextEdit>

namespace terrane {
namespace {

/// Chooses the game and the resource packs that blocks are drawn with, and lists what is wrong with them.
class PacksPanel : public QWidget {
public:
    explicit PacksPanel(const WindowContext& ui);

private:
    enum class Game : std::uint8_t { Installed, Chosen, Another };

    void setUpList(ActionRegistry& actions);
    void browse(const QString& title, const QString& filter);
    void change(const std::function<void(PackLibrary::Choice&)>& edit);
    void chooseGame();
    void showChoice();
    void showProblems();

    PackLibrary& library_;
    QCheckBox* isOn_;
    QComboBox* game_;
    PackList* packs_;
    QPlainTextEdit* problems_;
};

PacksPanel::PacksPanel(const WindowContext& ui)
    : library_(ui.model.packs),
      isOn_(new QCheckBox(tr("Show blocks as in Minecraft"))),
      game_(new QComboBox),
      packs_(new PackList),
      problems_(new QPlainTextEdit)
{
    isOn_->setObjectName("packsOn");
    isOn_->setToolTip(tr("Packs change only the picture, and never a world"));
    game_->setObjectName("packsGame");
    game_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    setUpList(ui.actions);
    problems_->setObjectName("packProblems");
    problems_->setReadOnly(true);
    problems_->setMinimumHeight(40);
    for (QWidget* control : std::initializer_list<QWidget*>{isOn_, game_})
        control->setFocusPolicy(Qt::TabFocus); // a click leaves the flight keys with the view

    auto* gameRow = new QFormLayout;
    gameRow->addRow(tr("Game"), game_);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(isOn_);
    layout->addLayout(gameRow);
    layout->addWidget(packs_, 1);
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

void PacksPanel::setUpList(ActionRegistry& actions)
{
    packs_->list().setObjectName("packs");
    packs_->setToolTip(tr("Resource packs and mods. Each covers those below it."));
    QMenu& adding = packs_->addingMenu();
    adding.setTitle(tr("Resource Packs › Add"));
    actions.add(adding, {"packs.addFile", tr("A Zip or a Mod's Jar…")},
                [this] { browse(tr("Add a Pack"), tr("Packs and mods (*.zip *.jar)")); });
    actions.add(adding, {"packs.addFolder", tr("A Folder…")}, [this] { browse(tr("Add a Pack"), {}); });
    connect(packs_, &PackList::edited, this, [this](const PackList::Packs& packs) {
        change([&](PackLibrary::Choice& choice) { choice.packs = packs; });
    });
}

/// Without a filter, this asks for a folder.
void PacksPanel::browse(const QString& title, const QString& filter)
{
    const QDir usual(pathToQt(minecraftFolder(userFolders().home) / "resourcepacks"));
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
    packs_->display(choice.packs);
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
