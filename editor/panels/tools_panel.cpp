#include "panels/panels.hpp"
#include "widgets/option_form.hpp"

#include <QApplication>
#include <QGroupBox>
#include <QScrollArea>
#include <QVBoxLayout>

namespace terrane {
namespace {

/// Shows the options of the chosen tool, and what limits it.
class ToolsPanel : public QScrollArea {
public:
    explicit ToolsPanel(const WindowContext& ui) : editing_(ui.model.editing), actions_(ui.actions), view_(ui.view)
    {
        setWidget(new QWidget);
        setWidgetResizable(true);
        setFrameShape(QFrame::NoFrame);
        setFocusPolicy(Qt::NoFocus);
        auto* layout = new QVBoxLayout(widget());

        for (const ToolType* type : toolTypes)
            addPage(editing_.toolbox().optionsOf(*type),
                    [this, type] { return !editing_.floatingPaste() && &editing_.chosen() == type; });
        addPage(editing_.toolbox().pasteOptions(), [this] { return editing_.floatingPaste().has_value(); });
        addMask();
        layout->addStretch();
        connect(&editing_, &Editing::changed, this, [this, shown = std::pair(&editing_.chosen(), false)] mutable {
            const std::pair now(&editing_.chosen(), editing_.floatingPaste().has_value());
            if (std::exchange(shown, now) != now)
                parentWidget()->raise();
        });
    }

private:
    void addPage(const ToolOptions& options, const std::function<bool()>& isShown)
    {
        auto* page = new OptionForm(editing_, actions_, options);
        widget()->layout()->addWidget(page);
        const auto refresh = [=, this] {
            // Qt would hand the focus to the next field, and the next key for a tool would be typed into the mask.
            if (!isShown() && page->isAncestorOf(QApplication::focusWidget()))
                view_.setFocus();
            page->setVisible(isShown());
        };
        connect(&editing_, &Editing::changed, page, refresh);
        refresh();
    }

    /// Gives the mask's two fields a row each, and puts its toggles side by side.
    void addMask()
    {
        auto* group = new QGroupBox(tr("Change only"));
        auto* rows = new QVBoxLayout(group);
        auto* row = new QHBoxLayout;
        const ToolOptions& options = editing_.toolbox().maskOptions();
        rows->addWidget(new OptionForm(editing_, actions_, {options[0], options[1]}));
        rows->addLayout(row);
        widget()->layout()->addWidget(group);
        for (const ToolOption& option : std::span(options).subspan(2))
            row->addWidget(new OptionForm(editing_, actions_, {option}));
        const auto refresh = [=, this] { group->setVisible(editing_.chosen().usesMask || editing_.floatingPaste()); };
        connect(&editing_, &Editing::changed, group, refresh);
        refresh();
    }

    Editing& editing_;
    const ActionRegistry& actions_;
    WorldView& view_;
};

} // namespace

const PanelType toolsPanel{"tools", "Tool", "The chosen tool's options", makePanel<ToolsPanel>, PanelGroup::Forms};

} // namespace terrane
