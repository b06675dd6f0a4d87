#include "render/device.hpp"

#include <QThread>

namespace terrane {

void chooseSurfaceFormat()
{
    QSurfaceFormat format;
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    QSurfaceFormat::setDefaultFormat(format);
}

int sampleCountFor(const QRhi& rhi, int wanted)
{
    const QList<int> offered = rhi.supportedSampleCounts();
    return *std::lower_bound(offered.begin(), offered.end() - 1, wanted);
}

DeviceMaker::DeviceMaker(GraphicsApi api, bool validate)
{
    if (api == GraphicsApi::OpenGl) {
        surface_.reset(QRhiGles2InitParams::newFallbackSurface(), [](QOffscreenSurface* surface) {
            if (surface->thread() == QThread::currentThread())
                delete surface;
            else
                surface->deleteLater();
        });
        return;
    }
    vulkan_ = std::make_unique<QVulkanInstance>();
    vulkan_->setApiVersion(QVersionNumber(1, 1));
    vulkan_->setExtensions(QRhiVulkanInitParams::preferredInstanceExtensions());
    if (validate)
        vulkan_->setLayers({validationLayer});
    vulkan_->create();
}

Result<std::unique_ptr<QRhi>> DeviceMaker::makeRhi() const
{
    if (surface_) {
        QRhiGles2InitParams parameters;
        parameters.fallbackSurface = surface_.get();
        std::unique_ptr<QRhi> rhi(QRhi::create(QRhi::OpenGLES2, &parameters));
        if (!rhi || !rhi->isFeatureSupported(QRhi::Instancing))
            return failure(ErrorCode::Io,
                           "OpenGL 3.3 did not start on this display; install a graphics driver such as Mesa, or try "
                           "--api vulkan");
        return rhi;
    }
    QRhiVulkanInitParams parameters;
    parameters.inst = vulkan_.get();
    std::unique_ptr<QRhi> rhi(vulkan_->isValid() ? QRhi::create(QRhi::Vulkan, &parameters) : nullptr);
    if (!rhi)
        return failure(ErrorCode::Io,
                       "Vulkan did not start; install a Vulkan driver for your graphics card, or try --api opengl");
    return rhi;
}

Result<std::unique_ptr<Device>> Device::create(GraphicsApi api, bool validate)
{
    auto device = std::make_unique<Device>(DeviceMaker(api, validate));
    return device->maker_.makeRhi().transform([&](std::unique_ptr<QRhi> rhi) {
        device->rhi_ = std::move(rhi);
        return std::move(device);
    });
}

bool Device::isSoftware() const
{
    // OpenGL does not say what kind of device it has.
    const QRhiDriverInfo driver = rhi_->driverInfo();
    return driver.deviceType == QRhiDriverInfo::CpuDevice || driver.deviceName.contains("llvmpipe");
}

} // namespace terrane
