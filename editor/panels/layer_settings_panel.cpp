#include "panels/panels.hpp"
#include "widgets/settings_form.hpp"

#include <QCheckBox>
#include <QFormLayout>
#include <QLabel>
#include <QScrollArea>

namespace terrane {
namespace {

/// Edits the settings of the chosen layer, but for its strength, which the Layers panel has.
class LayerSettingsPanel : public QScrollArea {
public:
    explicit LayerSettingsPanel(const WindowContext& ui) : editing_(ui.model.editing), title_(new QLabel)
    {
        setWidget(new QWidget);
        setWidgetResizable(true);
        setFrameShape(QFrame::NoFrame);
        setFocusPolicy(Qt::NoFocus);
        title_->setTextFormat(Qt::PlainText);
        title_->setWordWrap(true);
        auto* showsMask = new QCheckBox(tr("Show where its mask holds"));
        showsMask->setObjectName("showMask");
        showsMask->setFocusPolicy(Qt::TabFocus);
        auto* form = new QFormLayout(widget());
        form->addRow(title_);
        form->addRow(showsMask);
        settings_ = new SettingsForm(*form, editing_);

        connect(showsMask, &QCheckBox::toggled, &editing_, &Editing::showLayerMask);
        connect(settings_, &SettingsForm::dragged, this,
                [this](const Settings& change) { editing_.previewLayer(shown_, change); });
        connect(settings_, &SettingsForm::edited, this, [this](const SettingSpec& spec, const std::string& text) {
            editing_.changeLayer(shown_, "layer.set", {{"settings", Settings{{spec.key, text}}}});
        });
        connect(settings_, &SettingsForm::dragAborted, &editing_.document(), &Document::endPreview);
        connect(&editing_, &Editing::changed, this, &LayerSettingsPanel::refresh);
        connect(&ui.model.notifications, &Notifications::failed, this, &LayerSettingsPanel::refresh);
    }

private:
    void refresh()
    {
        const Layer& layer = editing_.toolbox().context().chosenLayer;
        if (const LayerId before = std::exchange(shown_, layer.id);
            before != 0 && before != shown_ && layer.kind->makeFinish)
            parentWidget()->raise();
        title_->setText(tr("“%1” holds %2.").arg(toQt(layer.name), toQt(layer.kind->contents)));
        SettingSpecs specs = layer.kind->settings();
        std::erase_if(specs, [](const SettingSpec& spec) { return spec.key == "strength"; });
        settings_->display(specs, layer.settings, layer.id);
    }

    Editing& editing_;
    QLabel* title_;
    SettingsForm* settings_;
    LayerId shown_ = 0;
};

} // namespace

const PanelType layerSettingsPanel{"layerSettings", "Layer Settings", "The chosen layer's mask and other settings",
                                   makePanel<LayerSettingsPanel>, PanelGroup::Forms};

} // namespace terrane
