#pragma once

#include "base/result.hpp"

#include <QOffscreenSurface>
#include <QVulkanInstance>
#include <rhi/qrhi.h>

namespace terrane {

enum class GraphicsApi : std::uint8_t { OpenGl, Vulkan };

/// Asks for the OpenGL version that the shaders need. Call it before making the application object.
void chooseSurfaceFormat();

/// Returns the lowest supported sample count that is at least `wanted`, or else the highest.
int sampleCountFor(const QRhi& rhi, int wanted);

/// Holds what a QRhi with no window needs from the UI thread, where it must be made. Any thread may then use it.
class DeviceMaker {
public:
    /// `validate` turns on Vulkan's validation layer, whose findings arrive as Qt's debug messages.
    explicit DeviceMaker(GraphicsApi api, bool validate = false);

    /// The QRhi belongs to the calling thread, and must end before this object.
    Result<std::unique_ptr<QRhi>> makeRhi() const;
    bool isValidated() const { return vulkan_ && vulkan_->layers().contains(validationLayer); }

private:
    static constexpr const char* validationLayer = "VK_LAYER_KHRONOS_validation";

    /// Only one of these is set.
    std::shared_ptr<QOffscreenSurface> surface_;
    std::unique_ptr<QVulkanInstance> vulkan_;
};

/// Owns a QRhi with no window. Creating one also proves that an API works, before a window depends on it.
class Device {
public:
    static Result<std::unique_ptr<Device>> create(GraphicsApi api, bool validate = false);
    explicit Device(DeviceMaker maker) : maker_(std::move(maker)) {}

    QRhi& rhi() { return *rhi_; }
    bool isValidated() const { return maker_.isValidated(); }
    bool isSoftware() const;

private:
    DeviceMaker maker_;
    std::unique_ptr<QRhi> rhi_;
};

} // namespace terrane
