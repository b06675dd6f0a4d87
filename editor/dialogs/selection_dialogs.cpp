#include "dialogs/selection_dialogs.hpp"

#include "dialogs/form_dialog.hpp"
#include "tools/selection_commands.hpp"
#include "widgets/block_display.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QSpinBox>
#include <QTreeWidget>

namespace terrane {
namespace {

void startWithPreview(FormDialog& dialog, Editing& editing, const WorldView& view,
                      const std::function<Edit(const ToolContext&)>& makeEdit)
{
    QObject::connect(&editing.document(), &Document::aboutToClose, &dialog, &QDialog::reject);
    QObject::connect(&dialog, &QDialog::finished, &editing, [&editing, makeEdit](int result) {
        editing.change([&](const ToolContext& context) {
            if (result == QDialog::Accepted)
                context.apply(makeEdit(context));
            else
                context.discardPreview();
        });
    });
    dialog.move(view.mapToGlobal(QPoint(12, 12))); // out of the way of the preview
    dialog.start([&editing, makeEdit] {
        const ToolContext& context = editing.toolbox().context();
        const Result<Edit> edit = attempt([&] {
            Edit made = makeEdit(context);
            valueOrThrow(context.height.requireInside(made.bounds));
            valueOrThrow(checkSize(made, context.height));
            return made;
        });
        if (!edit)
            context.discardPreview();
        context.preview(valueOrThrow(edit));
    });
}

} // namespace

void askToReplace(Editing& editing, WorldView& view)
{
    auto* dialog = new FormDialog(view.window(), FormDialog::tr("Replace Blocks"), FormDialog::tr("Replace"));
    const QLineEdit* from =
        dialog->addLine(FormDialog::tr("Replace"), toQt(editing.options().mask.blocks), "stone, dirt");
    const QLineEdit* with =
        dialog->addLine(FormDialog::tr("With"), toQt(editing.options().blocks), "70% stone, 30% andesite");
    startWithPreview(*dialog, editing, view, [=](const ToolContext& context) {
        return replaceInSelection(context, from->text().toStdString(), with->text().toStdString());
    });
}

void askToStack(Editing& editing, WorldView& view)
{
    static constexpr std::array<glm::ivec3, 6> steps{
        {{0, 0, -1}, {1, 0, 0}, {0, 0, 1}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}}};
    auto* dialog = new FormDialog(view.window(), FormDialog::tr("Stack"), FormDialog::tr("Stack"));
    auto* copies = new QSpinBox;
    copies->setRange(1, maxStackedCopies);
    copies->selectAll();
    auto* direction = new QComboBox;
    direction->addItems({FormDialog::tr("North"), FormDialog::tr("East"), FormDialog::tr("South"),
                         FormDialog::tr("West"), FormDialog::tr("Up"), FormDialog::tr("Down")});
    direction->setCurrentIndex(static_cast<int>(std::lround(view.camera().yaw / 90) & 3));
    auto* withAir = new QCheckBox(FormDialog::tr("Repeat air too"));
    withAir->setChecked(true);
    dialog->form().addRow(FormDialog::tr("Copies"), copies);
    dialog->form().addRow(FormDialog::tr("Toward"), direction);
    dialog->form().addRow(withAir);
    QObject::connect(copies, &QSpinBox::valueChanged, dialog, &FormDialog::validate);
    QObject::connect(direction, &QComboBox::currentIndexChanged, dialog, &FormDialog::validate);
    QObject::connect(withAir, &QCheckBox::toggled, dialog, &FormDialog::validate);
    startWithPreview(*dialog, editing, view, [=](const ToolContext& context) {
        return stackSelection(context, steps[direction->currentIndex()], copies->value(), withAir->isChecked());
    });
}

void showCount(QWidget* parent, const Box& box, const BlockCount& count, BlockIcons& icons)
{
    auto* dialog = new QDialog(parent);
    dialog->setWindowTitle(QDialog::tr("Blocks in the Selection"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->resize(460, 380);
    const auto number = [](std::int64_t value) { return QLocale().toString(static_cast<qlonglong>(value)); };

    auto* table = new QTreeWidget;
    table->setObjectName("counts");
    table->setRootIsDecorated(false);
    QObject::connect(&icons, &BlockIcons::changed, table->viewport(), qOverload<>(&QWidget::update));
    table->setHeaderLabels({QDialog::tr("Block"), QDialog::tr("Count"), QDialog::tr("Share")});
    for (const int column : {1, 2})
        table->headerItem()->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
    table->header()->setStretchLastSection(false);
    table->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    std::vector<std::pair<std::string_view, std::int64_t>> rows(std::from_range, count.blocks);
    std::ranges::stable_sort(rows, std::greater(), [](const auto& row) { return row.second; });
    for (const auto& [state, voxels] : rows) {
        const Block block = Block::parse(state).value_or(Block());
        const double share = 100 * static_cast<double>(voxels) / static_cast<double>(count.nonAir);
        auto* item =
            new QTreeWidgetItem(table, {displayName(block), number(voxels), QLocale().toString(share, 'f', 1) + " %"});
        item->setIcon(0, icons.of(block));
        for (const int column : {1, 2})
            item->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
    }

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    auto* layout = new QVBoxLayout(dialog);
    layout->addWidget(
        new QLabel(QDialog::tr("%1: %2 blocks and %3 of air\n%4 block entities and %5 entities")
                       .arg(toQt(sizeText(box)), number(count.nonAir), number(box.volume() - count.nonAir),
                            number(count.blockEntities), number(count.entities))));
    layout->addWidget(table);
    layout->addWidget(buttons);
    dialog->show();
}

} // namespace terrane
