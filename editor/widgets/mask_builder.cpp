#include "widgets/mask_builder.hpp"

#include "landscape/masks/mask_parser.hpp"
#include "widgets/path_dialog.hpp"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>

namespace terrane {
namespace {

/// Splits a mask into the clauses that must all hold. One with an `or` outside brackets is a single clause.
QStringList clausesOf(const QString& mask)
{
    static const QRegularExpression tokens(R"("[^"]*"|'[^']*'|[()]|\band\b|\bor\b)",
                                           QRegularExpression::CaseInsensitiveOption);
    QStringList clauses;
    qsizetype start = 0;
    int depth = 0;
    for (const QRegularExpressionMatch& match : tokens.globalMatch(mask)) {
        const QString token = match.captured().toLower();
        depth += (token == "(" ? 1 : 0) - (token == ")" ? 1 : 0);
        if (depth == 0 && token == "or")
            return {'(' + mask + ')'};
        if (depth == 0 && token == "and")
            clauses += mask.mid(std::exchange(start, match.capturedEnd()), -1)
                           .chopped(mask.size() - match.capturedStart())
                           .trimmed();
    }
    clauses += mask.mid(start).trimmed();
    clauses.removeAll("");
    return clauses;
}

} // namespace

QString MaskBuilder::Condition::text() const
{
    const QString softness = fade ? fade->text().trimmed() : QString();
    return prefix + (value ? value->text().trimmed() : QString()) + suffix +
           (softness.isEmpty() ? "" : " fade " + softness);
}

bool MaskBuilder::Condition::take(const QString& clause) const
{
    // Only numbers have a fade.
    const char* valuePattern = fade ? "([-.0-9]+)" : "([^()]*)";
    const QString pattern = QRegularExpression::escape(prefix) + (value ? valuePattern : "") +
                            QRegularExpression::escape(suffix) + (fade ? "(?: fade ([.0-9]+))?" : "");
    const QRegularExpressionMatch match =
        QRegularExpression(QRegularExpression::anchoredPattern(pattern)).match(clause);
    if (!match.hasMatch() || box->isChecked())
        return false;
    box->setChecked(true);
    if (value)
        value->setText(match.captured(1));
    if (fade)
        fade->setText(match.captured(2));
    return true;
}

MaskBuilder::MaskBuilder(QWidget& parent, Editing& editing, const QString& text)
    : QDialog(&parent),
      editing_(editing),
      conditions_{{"Higher than", "height > ", "", "120", "m", "10"},
                  {"Lower than", "height < ", "", "190", "m", "10"},
                  {"Steeper than", "slope > ", "", "40", "°", "8"},
                  {"Flatter than", "slope < ", "", "30", "°", "8"},
                  {"Nearer to water than", "water_distance < ", "", "8", "m", "4"},
                  {"Further from water than", "water_distance > ", "", "8", "m", "4"},
                  {"In patches of about", "noise(", ") > 0", "200", "m", "0.2"},
                  {"In the biomes", "biome(", ")", "forest, taiga"},
                  {"Not in the biomes", "not biome(", ")", "desert"},
                  {"On the blocks", "block(", ")", "grass_block"},
                  {"Not on the blocks", "not block(", ")", "sand"},
                  {"White in the image", "image(\"", "\")", ""},
                  {"Where it is painted", "painted"},
                  {"Where it is not painted", "not painted"},
                  {"Under water", "underwater"},
                  {"Not under water", "not underwater"}},
      text_(new QLineEdit(text)),
      mistake_(new QLabel)
{
    setWindowTitle(tr("Mask"));
    setAttribute(Qt::WA_DeleteOnClose);
    setToolTip(" "); // It would otherwise show that of its row.
    auto* grid = new QGridLayout;
    grid->setVerticalSpacing(2);
    grid->setColumnStretch(1, 1);
    grid->addWidget(new QLabel(tr("The mask holds where all of these do:")), 0, 0, 1, 3);
    grid->addWidget(new QLabel(tr("Soft edge")), 0, 3);
    for (Condition& condition : conditions_)
        addRow(*grid, condition);
    text_->setObjectName("maskText");
    text_->setPlaceholderText(tr("Everywhere"));
    mistake_->setObjectName("maskMistake");
    mistake_->setTextFormat(Qt::RichText);
    mistake_->setWordWrap(true);
    mistake_->setMinimumHeight(3 * fontMetrics().height());
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    ok_ = buttons->button(QDialogButtonBox::Ok);
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(grid);
    layout->addWidget(text_);
    layout->addWidget(mistake_);
    layout->addWidget(buttons);

    previewTimer_.setSingleShot(true);
    previewTimer_.setInterval(250);
    connect(&previewTimer_, &QTimer::timeout, this,
            [this] { editing_.previewMask(text_->text().trimmed().toStdString()); });
    connect(text_, &QLineEdit::textEdited, this, &MaskBuilder::readText);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(&editing.document(), &Document::aboutToClose, this, &QDialog::reject);
    connect(this, &QDialog::accepted, this, [this] { Q_EMIT built(text_->text().trimmed().toStdString()); });
    readText();
    show();
    // It stands over its panel, so that the land stays in sight.
    const QRect around = parent.window()->geometry();
    move(std::clamp(parent.mapToGlobal(QPoint()).x(), around.left(), std::max(around.right() - width(), around.left())),
         y());
}

MaskBuilder::~MaskBuilder()
{
    editing_.previewMask(std::nullopt);
}

void MaskBuilder::addRow(QGridLayout& grid, Condition& condition)
{
    const int row = grid.rowCount();
    condition.box = new QCheckBox(tr(condition.label));
    grid.addWidget(condition.box, row, 0);
    connect(condition.box, &QCheckBox::clicked, this, &MaskBuilder::writeText);
    const auto use = [this, &condition] {
        condition.box->setChecked(true);
        writeText();
    };
    const auto addField = [&](const char* initial, int column) {
        auto* field = new QLineEdit(initial);
        grid.addWidget(field, row, column);
        connect(field, &QLineEdit::textEdited, this, use);
        return field;
    };
    if (condition.initial) {
        condition.value = addField(condition.initial, 1);
        grid.addWidget(new QLabel(condition.unit), row, 2);
    }
    if (condition.initialFade) {
        condition.fade = addField(condition.initialFade, 3);
        condition.fade->setMaximumWidth(60);
    }
    if (!QString(condition.prefix).startsWith("image"))
        return;
    auto* browse = new QPushButton(QStringLiteral("…"));
    browse->setAutoDefault(false);
    browse->setMaximumWidth(60);
    grid.addWidget(browse, row, 3);
    connect(browse, &QPushButton::clicked, this, [this, use, &condition] {
        askForPath(this, tr("Image"), condition.value->text(), [use, &condition](const std::filesystem::path& file) {
            condition.value->setText(pathToQt(file));
            use();
        }).setFileMode(QFileDialog::ExistingFile);
    });
}

void MaskBuilder::readText()
{
    for (const Condition& condition : conditions_)
        condition.box->setChecked(false);
    others_.clear();
    for (const QString& clause : clausesOf(text_->text().trimmed()))
        if (std::ranges::none_of(conditions_, [&](const Condition& condition) { return condition.take(clause); }))
            others_ += clause;
    check();
}

void MaskBuilder::writeText()
{
    QStringList clauses = others_;
    for (const Condition& condition : conditions_)
        if (condition.box->isChecked())
            clauses += condition.text();
    text_->setText(clauses.join(" and "));
    check();
}

void MaskBuilder::check()
{
    constexpr std::size_t shownAround = 30;
    const std::string text = text_->text().trimmed().toStdString();
    const auto parsed = parseMask(text, editing_.toolbox().context().ownBlocks());
    ok_->setEnabled(text.empty() || parsed);
    if (ok_->isEnabled()) {
        mistake_->setText(tr("The land turns pink where the mask holds."));
        previewTimer_.start();
        return;
    }
    previewTimer_.stop();
    const auto& [offset, length, error] = parsed.error();
    const auto part = [&](std::size_t from, std::size_t count) {
        return toQt(std::string_view(text).substr(std::min(from, text.size()), count)).toHtmlEscaped();
    };
    const std::size_t before = std::min(offset, shownAround);
    mistake_->setText(QString("%1<span style='background:#d33;color:white'>&nbsp;%2&nbsp;</span>%3<br>%4")
                          .arg(part(offset - before, before), part(offset, length), part(offset + length, shownAround),
                               sentence(error).toHtmlEscaped()));
}

} // namespace terrane
