#include "panels/panels.hpp"
#include "widgets/source_log.hpp"

#include <QHBoxLayout>
#include <QToolButton>

namespace terrane {
namespace {

/// Shows what generators and scripts print. It opens for the first line, and after that only when asked.
class OutputPanel : public QWidget {
public:
    explicit OutputPanel(const WindowContext& ui) : model_(ui.model), log_(new SourceLog(ui.model.projects))
    {
        log_->setObjectName("output");
        log_->setMaximumBlockCount(PrintedLines::maxLines);
        log_->setLineWrapMode(QPlainTextEdit::NoWrap);
        log_->setPlaceholderText(tr("What a generator or a script prints appears here."));
        auto* clear = new QToolButton;
        clear->setText(tr("Clear"));
        auto* layout = new QHBoxLayout(this);
        layout->setContentsMargins({});
        layout->addWidget(log_);
        layout->addWidget(clear, 0, Qt::AlignTop);
        connect(clear, &QToolButton::clicked, log_, &QPlainTextEdit::clear);
        connect(&ui.refresh, &RefreshThrottle::due, this, &OutputPanel::takeLines);
        // A line may arrive just after the change that it belongs to.
        connect(&ui.refresh, &RefreshThrottle::due, &later_, qOverload<>(&QTimer::start));
        later_.setSingleShot(true);
        later_.setInterval(400);
        connect(&later_, &QTimer::timeout, this, &OutputPanel::takeLines);
    }

    QSize sizeHint() const override { return {800, 190}; }

private:
    void takeLines()
    {
        const std::deque<std::string> lines = model_.printed->take();
        if (lines.empty())
            return;
        log_->appendPlainText(toQt(joined(lines, "\n")));
        later_.start();
        if (!std::exchange(hasOpened_, true)) {
            revealPanelOf(*this);
        }
    }

    EditorModel& model_;
    SourceLog* log_;
    QTimer later_;
    bool hasOpened_ = false;
};

} // namespace

const PanelType outputPanel{"output", "Output", "What generators and scripts print", makePanel<OutputPanel>,
                            PanelGroup::Reports};

} // namespace terrane
