#include "panels/layers_panel.hpp"

#include "edit/landscaping.hpp"
#include "edit/layers.hpp"
#include "model/qt_text.hpp"
#include "widgets/theme.hpp"

#include <QHBoxLayout>
#include <QLabel>
#include <QListWidget>
#include <QSlider>
#include <QToolBar>
#include <QVBoxLayout>

namespace terrane {
namespace {

constexpr int layerIdRole = Qt::UserRole;

LayerId layerOf(const QListWidgetItem& item)
{
    return item.data(layerIdRole).toLongLong();
}

} // namespace

LayersPanel::LayersPanel(Editing& editing)
    : editing_(editing), list_(new QListWidget), strengthRow_(new QWidget), strength_(new QSlider(Qt::Horizontal))
{
    list_->setObjectName("layers");
    list_->setFocusPolicy(Qt::TabFocus);
    list_->setDragDropMode(QAbstractItemView::InternalMove);
    list_->setToolTip(tr("Edits go to the chosen layer, and a higher layer covers a lower one"));
    auto* bar = new QToolBar;
    bar->setIconSize({18, 18});
    const auto add = [&](const char* icon, const QString& text, const std::function<void(QListWidgetItem&)>& act) {
        QAction* action = bar->addAction(iconNamed(icon), text, this, [=, this] {
            if (QListWidgetItem* item = list_->currentItem())
                act(*item);
        });
        action->setObjectName(QString(icon) + "Layer");
        return action;
    };
    const auto adding = [this](Layer::Kind kind) {
        return [this, kind](QListWidgetItem&) {
            editing_.document().submit(
                [kind](const EditContext& context) { return addLayer(context.world, std::nullopt, kind); });
        };
    };
    add("plus", tr("Add a layer for blocks"), adding(Layer::Kind::Voxels));
    add("raise", tr("Add a landscape layer"), adding(Layer::Kind::Landscape));
    add("rename", tr("Rename"), [this](QListWidgetItem& item) { list_->editItem(&item); });
    raise_ = add("up", tr("Move up"), [this](QListWidgetItem& item) { moveToRow(item, list_->row(&item) - 1); });
    lower_ = add("down", tr("Move down"), [this](QListWidgetItem& item) { moveToRow(item, list_->row(&item) + 1); });
    merge_ = add("merge", tr("Merge into the layer beneath"), [this](QListWidgetItem& item) {
        submit(item, tr("Merge Layers"),
               [](const EditContext& context, const std::string& name) { return mergeLayerDown(context, name); });
    });
    delete_ = add("delete", tr("Delete the layer and what is in it"), [this](QListWidgetItem& item) {
        submit(item, tr("Delete Layer"), [](const EditContext& context, const std::string& name) {
            return deleteLayer(context.world, name, context.job);
        });
    });
    auto* layout = new QVBoxLayout(this);
    layout->setSpacing(0);
    layout->addWidget(list_);
    layout->addWidget(strengthRow_);
    layout->addWidget(bar);
    addStrength();

    connect(list_, &QListWidget::itemChanged, this, &LayersPanel::storeItem);
    connect(list_, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* item) {
        if (item)
            editing_.chooseLayer(layerOf(*item));
    });
    connect(list_->model(), &QAbstractItemModel::rowsMoved, this,
            [this](const QModelIndex&, int from, int, const QModelIndex&, int before) {
                const int row = before > from ? before - 1 : before;
                moveToRow(*list_->item(row), row);
            });
    connect(&editing.document(), &Document::changed, this, &LayersPanel::refresh);
    connect(&editing, &Editing::changed, this, &LayersPanel::refresh);
}

void LayersPanel::refresh()
{
    const Document& document = editing_.document();
    if (!document.session() || (!shown_ && document.session()->unsaved() > 0))
        return;
    const Layers& layers = document.snapshot().state.layers;
    const QSignalBlocker blocker(list_);
    if (std::exchange(shown_, layers) != layers) {
        while (list_->count() > std::ssize(layers))
            delete list_->item(0);
        for (int row = 0; const Layer& layer : layers | std::views::reverse) {
            QListWidgetItem* item = row < list_->count() ? list_->item(row) : new QListWidgetItem(list_);
            item->setFlags(item->flags() | Qt::ItemIsEditable);
            item->setText(toQt(layer.name));
            item->setIcon(iconNamed(layer.holdsVoxels() ? "box" : "raise"));
            item->setCheckState(layer.visible ? Qt::Checked : Qt::Unchecked);
            item->setData(layerIdRole, static_cast<qlonglong>(layer.id));
            ++row;
        }
    }
    for (int row = 0; row < list_->count(); ++row)
        if (layerOf(*list_->item(row)) == editing_.layer() && list_->currentRow() != row)
            list_->setCurrentRow(row);
    raise_->setEnabled(list_->currentRow() > 0);
    lower_->setEnabled(list_->currentRow() + 1 < list_->count());
    const auto chosen = std::ranges::find(layers, editing_.layer(), &Layer::id);
    if (chosen == layers.end())
        return;
    merge_->setEnabled(chosen != layers.begin() && std::prev(chosen)->kind == chosen->kind);
    delete_->setEnabled(!chosen->holdsVoxels() || std::ranges::count_if(layers, &Layer::holdsVoxels) > 1);
    strengthRow_->setVisible(!chosen->holdsVoxels());
    if (!strength_->isSliderDown())
        strength_->setValue(chosen->strength);
}

/// The land follows the slider, and its release is one undo step.
void LayersPanel::addStrength()
{
    strength_->setObjectName("layerStrength");
    strength_->setRange(0, 100);
    strength_->setFocusPolicy(Qt::TabFocus);
    auto* percent = new QLabel(tr("%1 %").arg(0));
    percent->setMinimumWidth(fontMetrics().horizontalAdvance("100 %"));
    auto* row = new QHBoxLayout(strengthRow_);
    row->setContentsMargins(0, 4, 0, 0);
    row->addWidget(new QLabel(tr("Strength")));
    row->addWidget(strength_, 1);
    row->addWidget(percent);
    strengthRow_->hide();

    const auto store = [this] {
        if (const QListWidgetItem* item = list_->currentItem())
            submit(*item, {},
                   [value = strength_->sliderPosition()](const EditContext& context, const std::string& name) {
                       return setLayerStrength(context.world, name, value);
                   });
    };
    connect(strength_, &QSlider::valueChanged, percent,
            [percent](int value) { percent->setText(tr("%1 %").arg(value)); });
    connect(strength_, &QSlider::sliderReleased, this, store);
    connect(strength_, &QSlider::actionTriggered, this, [this, store] {
        if (!strength_->isSliderDown())
            store();
        else if (Session* session = editing_.document().session())
            session->sketchLand(
                [layer = editing_.layer(), value = strength_->sliderPosition()](const EditContext& context) {
                    return withStrength(context.generator.landscape(), layer, value);
                });
    });
}

/// By its id, since a change that is still waiting may rename it.
void LayersPanel::submit(const QListWidgetItem& item, const QString& label, const LayerChange& change)
{
    shown_.reset();
    editing_.document().submit(
        [id = layerOf(item), change](const EditContext& context) -> Result<Change> {
            const Layers layers = context.world.state().layers;
            const auto layer = std::ranges::find(layers, id, &Layer::id);
            return layer == layers.end() ? context.world.unchanged() : change(context, layer->name);
        },
        label.toStdString());
}

void LayersPanel::storeItem(const QListWidgetItem* item)
{
    submit(*item, {},
           [typed = item->text().toStdString(), visible = item->checkState() == Qt::Checked](const EditContext& context,
                                                                                             const std::string& name) {
               return typed == name ? showLayer(context.world, name, visible) : renameLayer(context.world, name, typed);
           });
}

void LayersPanel::moveToRow(const QListWidgetItem& item, int row)
{
    submit(item, {}, [place = list_->count() - 1 - row](const EditContext& context, const std::string& name) {
        return moveLayer(context.world, name, place);
    });
}

} // namespace terrane
