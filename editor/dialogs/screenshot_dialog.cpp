#include "dialogs/screenshot_dialog.hpp"

#include "dialogs/form_dialog.hpp"
#include "model/picture_file.hpp"
#include "render/screenshot.hpp"
#include "widgets/path_dialog.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QDateTime>
#include <QSettings>
#include <QSpinBox>
#include <QStandardPaths>

namespace terrane {
namespace {

void takeScreenshot(EditorModel& model, const WorldView& view, const Scene& scene, ScreenshotSize size,
                    const std::filesystem::path& path)
{
    const Document& document = model.document;
    if (!document.isOpen() || !document.snapshot().shown)
        return;
    document.reads().start("Screenshot", [=, &notifications = model.notifications, ceiling = view.slice(),
                                          device = std::make_shared<const DeviceMaker>(view.graphicsApi()),
                                          world = document.folder(), generator = document.snapshot().shown,
                                          reader = document.reader(), cache = document.cache()](const JobControl& job) {
        WriteGuard guard(world);
        guard.protect(*generator);
        PictureFile file(path, guard);
        const std::unique_ptr<QRhi> rhi = valueOrThrow(device->makeRhi());
        Streamer streamer(generator, reader, job.executor);
        streamer.setCache(cache);
        streamer.setCeiling(ceiling);
        file.write(Screenshot::take(*rhi, streamer, scene, size, job).image);
        notifications.inform(QObject::tr("Saved %1").arg(pathToQt(path)));
    });
}

void askWhereToSave(QWidget* window, const std::function<void(const std::filesystem::path&)>& save)
{
    const QString name = QDateTime::currentDateTime().toString("'Terrane' yyyy-MM-dd HH.mm.ss'.png'");
    const QDir pictures(QStandardPaths::writableLocation(QStandardPaths::PicturesLocation));
    QFileDialog& dialog = askForPath(window, QObject::tr("Save Screenshot"),
                                     (pictures.exists() ? pictures : QDir::home()).filePath(name), save);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilter(QObject::tr("PNG pictures (*.png)"));
    dialog.setDefaultSuffix("png");
}

} // namespace

void askForScreenshot(EditorModel& model, WorldView& view)
{
    auto* dialog = new FormDialog(view.window(), QObject::tr("Screenshot"), QObject::tr("Save…"));
    const QSize own = view.size() * view.devicePixelRatio();
    auto* sizes = new QComboBox;
    sizes->addItem(QObject::tr("As the view"), own);
    for (const auto& [name, size] :
         {std::pair("Full HD", QSize(1920, 1080)), {"4K", {3840, 2160}}, {"8K", {7680, 4320}}})
        sizes->addItem(name, size);
    sizes->setObjectName("screenshotSize");
    sizes->setPlaceholderText(QObject::tr("Custom"));
    dialog->form().addRow(QObject::tr("Size"), sizes);
    const QSettings settings;
    const QSize last = settings.value("screenshot/size").toSize();
    const auto addSide = [&](const char* name, const QString& label, int pixels) {
        auto* field = new QSpinBox;
        field->setObjectName(name);
        field->setRange(1, ScreenshotSize::maxSide);
        field->setValue(pixels);
        field->setSuffix(QObject::tr(" px"));
        dialog->form().addRow(label, field);
        QObject::connect(field, &QSpinBox::valueChanged, dialog, &FormDialog::validate);
        return field;
    };
    QSpinBox* width = addSide("screenshotWidth", QObject::tr("Width"), (last.isValid() ? last : own).width());
    QSpinBox* height = addSide("screenshotHeight", QObject::tr("Height"), (last.isValid() ? last : own).height());
    const auto nameSize = [=] { sizes->setCurrentIndex(sizes->findData(QSize(width->value(), height->value()))); };
    nameSize();
    for (const QSpinBox* side : {width, height})
        QObject::connect(side, &QSpinBox::valueChanged, dialog, nameSize);
    QObject::connect(sizes, &QComboBox::activated, dialog, [=] {
        const QSize named = sizes->currentData().toSize();
        width->setValue(named.width());
        height->setValue(named.height());
    });
    auto* samples = new QComboBox;
    samples->setObjectName("screenshotSamples");
    samples->addItems({QObject::tr("Off"), QObject::tr("2 × 2"), QObject::tr("3 × 3"), QObject::tr("4 × 4")});
    samples->setCurrentIndex(std::clamp(settings.value("screenshot/samples", 2).toInt(), 1, samples->count()) - 1);
    samples->setToolTip(
        QObject::tr("Draws the picture larger and shrinks it, which smooths edges and adds far detail"));
    dialog->form().addRow(QObject::tr("Supersampling"), samples);
    auto* isBest = new QCheckBox(QObject::tr("Best quality, with shadows and reflections"));
    isBest->setObjectName("screenshotBest");
    isBest->setChecked(settings.value("screenshot/best", true).toBool());
    dialog->form().addRow(isBest);

    const auto chosen = [=] { return ScreenshotSize{{width->value(), height->value()}, samples->currentIndex() + 1}; };
    QObject::connect(dialog, &QDialog::accepted, &view, [=, &model, &view] {
        QSettings kept;
        kept.setValue("screenshot/size", sizes->currentIndex() == 0 ? QSize() : QSize(width->value(), height->value()));
        kept.setValue("screenshot/samples", samples->currentIndex() + 1);
        kept.setValue("screenshot/best", isBest->isChecked());
        Scene scene = view.scene();
        scene.marks = {};
        if (isBest->isChecked()) {
            scene.effects = highEffects;
            scene.cellPixels = std::min<double>(scene.cellPixels, highEffects.cellPixels);
        }
        askWhereToSave(view.window(),
                       std::bind_front(takeScreenshot, std::ref(model), std::cref(view), scene, chosen()));
    });
    dialog->start([chosen] { chosen().check(); });
}

} // namespace terrane
