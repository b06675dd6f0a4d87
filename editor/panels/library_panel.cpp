#include "import/library.hpp"
#include "model/thumbnail.hpp"
#include "panels/panels.hpp"
#include "widgets/path_dialog.hpp"
#include "widgets/theme.hpp"

#include <QHBoxLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QSettings>
#include <QToolButton>

namespace terrane {
namespace {

/// Shows the schematics and models of the library and of the user's own folders, to paste or to scatter.
class LibraryPanel : public QWidget {
public:
    explicit LibraryPanel(const WindowContext& ui)
        : editing_(ui.model.editing),
          list_(new QListWidget),
          filter_(new QLineEdit),
          reading_(ui.model.document.executor())
    {
        list_->setObjectName("library");
        list_->setViewMode(QListView::IconMode);
        list_->setMovement(QListView::Static);
        list_->setResizeMode(QListView::Adjust);
        list_->setIconSize({thumbnailSize, thumbnailSize});
        list_->setGridSize({thumbnailSize + 20, thumbnailSize + 20});
        list_->setFocusPolicy(Qt::TabFocus);
        list_->setSelectionMode(QAbstractItemView::ExtendedSelection);
        filter_->setPlaceholderText(tr("Search"));
        filter_->setClearButtonEnabled(true);
        auto* row = new QHBoxLayout;
        row->addWidget(filter_, 1);
        const auto paste = [this, &view = ui.view](const std::filesystem::path& file) {
            editing_.import(file);
            view.setFocus();
        };
        QToolButton* pasting = addButton(*row, "pasteObject", tr("Paste"), tr("Place it once"),
                                         [this, paste] { paste(fileOf(*list_->selectedItems().front())); });
        QToolButton* scattering =
            addButton(*row, "scatterObject", tr("Scatter"), tr("Add a scatter layer of the selected objects"), [this] {
                std::vector<ObjectEntry> objects;
                for (const QListWidgetItem* item : list_->selectedItems())
                    objects.push_back({fileOf(*item).string()});
                editing_.addScatter(objects);
            });
        ui.actions.addButton(tr("Library"), {"library.paste", tr("Paste the Selected Object")}, *pasting);
        ui.actions.addButton(
            tr("Library"),
            {"library.scatter", tr("Scatter the Selected Objects"), "", nullptr, tr("Plant a forest, or strew rocks")},
            *scattering);
        ui.actions.add(tr("Library"), {"library.addFolder", tr("Add a Folder…")}, [this] { askForFolder(); });
        auto* folders = new QToolButton;
        folders->setText(tr("Folders"));
        folders->setPopupMode(QToolButton::InstantPopup);
        folders->setMenu(new QMenu(folders));
        row->addWidget(folders);
        auto* layout = new QVBoxLayout(this);
        layout->addLayout(row);
        layout->addWidget(list_);

        connect(folders->menu(), &QMenu::aboutToShow, this, [this, folders] { fillMenu(*folders->menu()); });
        connect(filter_, &QLineEdit::textChanged, this, &LibraryPanel::filter);
        connect(list_, &QListWidget::itemActivated, this,
                [paste](const QListWidgetItem* item) { paste(fileOf(*item)); });
    }

    QSize sizeHint() const override { return {290, 200}; }

protected:
    /// A panel behind another tab counts as shown, but is not painted.
    void paintEvent(QPaintEvent* /*event*/) override
    {
        if (!std::exchange(isRead_, true))
            read();
    }

private:
    static constexpr int thumbnailSize = 64;
    static constexpr const char* foldersKey = "libraryFolders";

    static std::filesystem::path fileOf(const QListWidgetItem& item)
    {
        return pathFromQt(item.data(Qt::UserRole).toString());
    }

    QToolButton* addButton(QHBoxLayout& row, const char* name, const QString& text, const QString& help,
                           const std::function<void()>& use)
    {
        auto* button = new QToolButton;
        button->setObjectName(name);
        button->setText(text);
        button->setToolTip(help);
        button->setFocusPolicy(Qt::TabFocus);
        button->setEnabled(false);
        row.addWidget(button);
        connect(list_, &QListWidget::itemSelectionChanged, button,
                [this, button] { button->setEnabled(!list_->selectedItems().empty()); });
        connect(button, &QToolButton::clicked, this, use);
        return button;
    }

    void store(const QStringList& folders)
    {
        QSettings().setValue(foldersKey, folders);
        read();
    }

    void askForFolder()
    {
        askForPath(this, tr("Add a Folder to the Library"), {}, [this](const std::filesystem::path& folder) {
            const QStringList own = QSettings().value(foldersKey).toStringList();
            store(own.contains(pathToQt(folder)) ? own : own + QStringList{pathToQt(folder)});
        }).setFileMode(QFileDialog::Directory);
    }

    void fillMenu(QMenu& menu)
    {
        const QStringList own = QSettings().value(foldersKey).toStringList();
        menu.clear();
        menu.addAction(tr("Add a Folder…"), this, &LibraryPanel::askForFolder);
        menu.addAction(tr("Read Again"), this, &LibraryPanel::read);
        for (const QString& folder : own)
            menu.addAction(tr("Leave Out %1").arg(plainMenuText(folder)), this, [this, folder, others = own] mutable {
                others.removeAll(folder);
                store(others);
            });
    }

    /// Lists the files first, and then draws them one by one.
    void read()
    {
        std::vector folders(std::from_range,
                            QSettings().value(foldersKey).toStringList() | std::views::transform(pathFromQt));
        folders.append_range(editing_.document().plugins().paths.library);
        reading_.start([this, folders](const std::stop_token& stop) {
            const auto post = [&](const std::function<void()>& show) {
                QMetaObject::invokeMethod(this, [stop, show] {
                    if (!stop.stop_requested())
                        show();
                });
            };
            std::vector<std::filesystem::path> files;
            for (const std::filesystem::path& folder : folders)
                files.append_range(modelsIn(folder, true));
            post([this, files] { showFiles(files); });
            for (int row = 0; row < std::ssize(files) && !stop.stop_requested(); ++row) {
                const Result<Model> model = Model::read(files[row], {.stop = stop});
                post([this, row, picture = model ? drawThumbnail(*model, 2 * thumbnailSize) : QImage(),
                      about = model ? pathToQt(files[row]) + ", " + toQt(sizeText(model->bounds))
                                    : sentence(model.error())] {
                    if (!picture.isNull())
                        list_->item(row)->setIcon(QPixmap::fromImage(picture));
                    list_->item(row)->setToolTip(plainToolTip(about));
                });
            }
            return [] {};
        });
    }

    void showFiles(const std::vector<std::filesystem::path>& files)
    {
        list_->clear();
        for (const std::filesystem::path& file : files)
            (new QListWidgetItem(iconNamed("box"), pathToQt(file.stem()), list_))
                ->setData(Qt::UserRole, pathToQt(file));
        filter();
    }

    void filter()
    {
        for (int row = 0; row < list_->count(); ++row) {
            const std::filesystem::path file = fileOf(*list_->item(row));
            list_->item(row)->setHidden(!pathToQt(file.parent_path().filename() / file.filename())
                                             .contains(filter_->text().trimmed(), Qt::CaseInsensitive));
        }
    }

    Editing& editing_;
    QListWidget* list_;
    QLineEdit* filter_;
    bool isRead_ = false;
    LatestOnlyTask reading_;
};

} // namespace

const PanelType libraryPanel{"library", "Library", "Trees, rocks and your own schematics", makePanel<LibraryPanel>,
                             PanelGroup::Lists};

} // namespace terrane
