#pragma once

#include "model/background_queue.hpp"
#include "packs/resource_packs.hpp"
#include "system/folder_watcher.hpp"

namespace terrane {

/// The game and the resource packs that this user sees blocks with, in every world. They load in the background, and
/// again whenever their files change.
class PackLibrary : public QObject {
    Q_OBJECT

public:
    struct Choice {
        /// When false, blocks have Terrane's own look, and the rest of the choice is only kept.
        bool isOn = true;
        /// When empty, the installed game is used.
        std::filesystem::path game;
        /// Later packs cover earlier ones.
        std::vector<std::filesystem::path> packs;
    };

    PackLibrary(BackgroundQueue& background, Notifications& notifications);
    ~PackLibrary() override;

    const Choice& choice() const { return choice_; }
    void choose(Choice choice);
    /// Makes a jar of the game the chosen game, and lays anything else over the other packs.
    void add(const std::filesystem::path& path);

    /// Returns null for the built-in models.
    std::shared_ptr<const BlockModels> models() const;
    const std::optional<std::filesystem::path>& installedGame() const { return installed_; }
    /// Returns a sentence for each pack that is left out, and each block that has fallen back to its built-in look.
    QStringList problems() const;

Q_SIGNALS:
    void choiceChanged();
    void modelsChanged();
    void problemsChanged();

private:
    struct Mailbox;

    void watch();
    void install(ResourcePacks opened, const std::optional<std::filesystem::path>& installed);
    void reportBlocks();
    void warnOnce(const QString& text);

    BackgroundQueue& background_;
    Notifications& notifications_;
    Choice choice_;
    ResourcePacks opened_;
    std::optional<std::filesystem::path> installed_;
    /// The packs that are open now have caused this warning. Any later problems are only listed.
    QString warning_;
    /// A watcher's results are dropped once a later watcher has started.
    int watcherNumber_ = 0;
    std::shared_ptr<Mailbox> mailbox_;
    std::shared_ptr<FolderWatcher> watcher_;
};

} // namespace terrane
