#include "dialogs/contents_dialog.hpp"

#include "dialogs/form_dialog.hpp"
#include "formats/block_registry.hpp"
#include "widgets/block_display.hpp"

#include <QComboBox>
#include <QCompleter>
#include <QGridLayout>
#include <QLineEdit>
#include <QSpinBox>

#include <ranges>

namespace terrane {
namespace {

/// Returns what the fields hold, and throws if that is invalid.
using ContentsReader = std::function<BlockContents()>;

QString withoutVanillaNamespace(const std::string& id)
{
    return toQt(shortName(id));
}

ContentsReader addContentsFields(FormDialog& dialog, const SignText& text)
{
    std::vector<const QLineEdit*> fields;
    for (const auto& [label, side] :
         {std::pair(FormDialog::tr("Front"), &text.front), {FormDialog::tr("Back"), &text.back}})
        for (std::size_t line = 0; line < side->size(); ++line) {
            QLineEdit* field = dialog.addLine(line == 0 ? label : QString(), toQt((*side)[line]));
            field->setAlignment(Qt::AlignCenter);
            field->setObjectName(QString("line%1").arg(fields.size()));
            fields.push_back(field);
        }
    return [fields, text] {
        SignText typed = text;
        for (std::size_t line = 0; line < fields.size(); ++line)
            if (fields[line]->isModified())
                (line < 4 ? typed.front : typed.back)[line % 4] = fields[line]->text().toStdString();
        return typed;
    };
}

ContentsReader addContentsFields(FormDialog& dialog, const ContainerContents& contents)
{
    constexpr int rows = 9;
    const BlockRegistry& registry = BlockRegistry::vanilla();
    auto* names = new QCompleter(
        QStringList(registry.items() | std::views::keys | std::views::transform(toQt) | std::ranges::to<QList>()),
        &dialog);
    names->setFilterMode(Qt::MatchContains);
    names->setCaseSensitivity(Qt::CaseInsensitive);
    auto* page = new QWidget;
    auto* grid = new QGridLayout(page);
    grid->setContentsMargins({});
    std::vector<std::pair<const QLineEdit*, const QSpinBox*>> fields;
    for (const ContainerContents::Stack& stack : contents.slots) {
        const auto slot = static_cast<int>(fields.size());
        auto* item = new QLineEdit(withoutVanillaNamespace(stack.item));
        item->setObjectName(QString("item%1").arg(slot));
        item->setPlaceholderText(FormDialog::tr("Slot %1").arg(slot));
        item->setCompleter(names);
        auto* count = new QSpinBox;
        count->setObjectName(QString("count%1").arg(slot));
        count->setRange(1, std::max(stack.count, 64));
        count->setValue(stack.count);
        grid->addWidget(item, slot % rows, slot / rows * 2);
        grid->addWidget(count, slot % rows, slot / rows * 2 + 1);
        QObject::connect(item, &QLineEdit::textChanged, &dialog, &FormDialog::validate);
        QObject::connect(count, &QSpinBox::valueChanged, &dialog, &FormDialog::validate);
        fields.emplace_back(item, count);
    }
    page->setFocusProxy(grid->itemAt(0)->widget());
    dialog.form().addRow(FormDialog::tr("Items"), page);

    auto* loot = new QComboBox;
    loot->setObjectName("lootTable");
    loot->setEditable(true);
    loot->addItem({});
    for (const std::string_view table : registry.lootTables() | std::views::keys)
        loot->addItem(toQt(table));
    loot->setCurrentText(withoutVanillaNamespace(contents.lootTable));
    loot->lineEdit()->setPlaceholderText(FormDialog::tr("None. With one, the game fills it when it is first opened"));
    dialog.form().addRow(FormDialog::tr("Loot table"), loot);
    dialog.form().setRowVisible(loot, contents.takesLoot);
    QObject::connect(loot, &QComboBox::currentTextChanged, &dialog, &FormDialog::validate);

    // Unchanged fields are not validated, so that an imported unknown item does not block other changes.
    return [fields, loot, contents] {
        ContainerContents typed = contents;
        for (const auto& [stack, field] : std::views::zip(typed.slots, fields))
            if (field.first->text() != withoutVanillaNamespace(stack.item) || field.second->value() != stack.count)
                stack = parseStack(field.first->text().toStdString(), field.second->value());
        if (loot->currentText() != withoutVanillaNamespace(contents.lootTable))
            typed.lootTable = parseLootTable(loot->currentText().toStdString());
        return typed;
    };
}

} // namespace

void askForContents(Editing& editing, QWidget* parent, glm::ivec3 voxel, Block block, const BlockContents& contents)
{
    const QString name = displayName(Block::parse(block.name()).value_or(block));
    auto* dialog = new FormDialog(parent, QString("%1 at %2, %3, %4").arg(name).arg(voxel.x).arg(voxel.y).arg(voxel.z),
                                  FormDialog::tr("Apply"));
    const ContentsReader read =
        std::visit([&](const auto& held) { return addContentsFields(*dialog, held); }, contents);
    QObject::connect(&editing.document(), &Document::aboutToClose, dialog, &QDialog::reject);
    QObject::connect(dialog, &QDialog::accepted, &editing, [&editing, voxel, read] {
        editing.change([&](const ToolContext& context) {
            context.apply(changeContents(voxel, [typed = read()](BlockContents& held) { held = typed; }));
        });
    });
    dialog->start([read, contents] { requireValid(read(), contents); });
}

} // namespace terrane
