#include "widgets/object_list.hpp"

#include "base/text.hpp"
#include "import/library.hpp"
#include "import/model.hpp"
#include "widgets/path_dialog.hpp"
#include "widgets/theme.hpp"

#include <QHeaderView>
#include <QMenu>
#include <QToolButton>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace terrane {

ObjectList::ObjectList(const Document& document) : document_(document), list_(new QTreeWidget)
{
    list_->setHeaderLabels({tr("Object"), tr("Weight")});
    list_->setRootIsDecorated(false);
    list_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    list_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    list_->header()->setStretchLastSection(false);
    list_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    list_->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    list_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* adding = new QToolButton;
    adding->setObjectName("addObject");
    adding->setText(tr("Add"));
    adding->setPopupMode(QToolButton::InstantPopup);
    adding->setMenu(new QMenu(adding));
    auto* removing = new QToolButton;
    removing->setObjectName("removeObject");
    removing->setText(tr("Remove"));
    removing->setEnabled(false);
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(adding);
    buttons->addWidget(removing);
    buttons->addStretch();
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addWidget(list_);
    layout->addLayout(buttons);

    connect(adding->menu(), &QMenu::aboutToShow, this, [this, adding] { fillMenu(*adding->menu()); });
    connect(list_, &QTreeWidget::itemSelectionChanged, removing,
            [this, removing] { removing->setEnabled(!list_->selectedItems().empty()); });
    connect(removing, &QToolButton::clicked, this, [this] {
        std::vector<ObjectEntry> kept;
        for (int row = 0; row < list_->topLevelItemCount(); ++row)
            if (!list_->topLevelItem(row)->isSelected())
                kept.push_back(entries_[row]);
        submit(kept);
    });
    connect(list_, &QTreeWidget::itemDoubleClicked, this, [this](QTreeWidgetItem* item) { list_->editItem(item, 1); });
    connect(list_, &QTreeWidget::itemChanged, this, [this](QTreeWidgetItem* item) {
        std::vector<ObjectEntry> changed = entries_;
        changed[list_->indexOfTopLevelItem(item)].weight = item->data(1, Qt::EditRole).toDouble();
        QMetaObject::invokeMethod(this, [this, changed] { submit(changed); }, Qt::QueuedConnection);
    });
}

void ObjectList::display(const std::string& text)
{
    if (std::exchange(shown_, text) == text)
        return;
    entries_ = attempt([&] { return ObjectEntry::parseList(text); }).value_or(std::vector<ObjectEntry>());
    list_->clear();
    list_->setFixedHeight(entries_.empty() ? 0 : 110);
    for (const auto& [name, weight] : entries_) {
        auto* item = new QTreeWidgetItem({pathToQt(std::filesystem::path(name).filename())});
        item->setData(1, Qt::EditRole, weight);
        item->setFlags(item->flags() | Qt::ItemIsEditable);
        list_->addTopLevelItem(item);
    }
}

void ObjectList::fillMenu(QMenu& menu)
{
    menu.clear();
    menu.addAction(tr("Files…"), this, [this] {
        QFileDialog& dialog = askForPath(this, tr("Add Objects"), {}, [](const std::filesystem::path&) {});
        dialog.setFileMode(QFileDialog::ExistingFiles);
        dialog.setNameFilter('*' + toQt(joined(Model::extensions(), " *")));
        connect(&dialog, &QFileDialog::filesSelected, this, [this](const QStringList& files) {
            add({std::from_range, files | std::views::transform(pathFromQt)});
        });
    });
    menu.addAction(tr("Folder…"), this, [this] {
        askForPath(this, tr("Add a Folder of Objects"), {}, [this](const std::filesystem::path& folder) {
            add({folder});
        }).setFileMode(QFileDialog::Directory);
    });
    menu.addSeparator();
    std::set<std::filesystem::path> folders;
    for (const std::filesystem::path& library : document_.plugins().paths.library)
        for (const std::filesystem::path& file : modelsIn(library, true))
            if (const std::filesystem::path folder = file.parent_path(); folders.insert(folder).second)
                menu.addAction(plainMenuText(pathToQt(folder.filename())), this, [this, folder] { add({folder}); });
}

void ObjectList::add(const std::vector<std::filesystem::path>& files)
{
    std::vector<ObjectEntry> entries = entries_;
    for (const std::filesystem::path& file : files)
        entries.push_back({file.string()});
    submit(entries);
}

void ObjectList::submit(const std::vector<ObjectEntry>& entries)
{
    shown_.reset(); // The change may be refused.
    Q_EMIT edited(ObjectEntry::textOf(entries));
}

} // namespace terrane
