#include "render/device.hpp"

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

Result<std::unique_ptr<Device>> Device::create(GraphicsApi api, bool validate)
{
    auto device = std::make_unique<Device>();
    if (api == GraphicsApi::OpenGl) {
        device->surface_.reset(QRhiGles2InitParams::newFallbackSurface());
        QRhiGles2InitParams parameters;
        parameters.fallbackSurface = device->surface_.get();
        device->rhi_.reset(QRhi::create(QRhi::OpenGLES2, &parameters));
        if (!device->rhi_ || !device->rhi_->isFeatureSupported(QRhi::Instancing))
            return failure(ErrorCode::Io,
                           "OpenGL 3.3 did not start on this display; install a graphics driver such as Mesa, or try "
                           "--api vulkan");
        return device;
    }

    device->vulkan_.setApiVersion(QVersionNumber(1, 1));
    device->vulkan_.setExtensions(QRhiVulkanInitParams::preferredInstanceExtensions());
    if (validate)
        device->vulkan_.setLayers({validationLayer});
    if (device->vulkan_.create()) {
        QRhiVulkanInitParams parameters;
        parameters.inst = &device->vulkan_;
        device->rhi_.reset(QRhi::create(QRhi::Vulkan, &parameters));
    }
    if (!device->rhi_)
        return failure(ErrorCode::Io,
                       "Vulkan did not start; install a Vulkan driver for your graphics card, or try --api opengl");
    return device;
}

bool Device::isSoftware() const
{
    // OpenGL does not say what kind of device it has.
    const QRhiDriverInfo driver = rhi_->driverInfo();
    return driver.deviceType == QRhiDriverInfo::CpuDevice || driver.deviceName.contains("llvmpipe");
}

} // namespace terrane
