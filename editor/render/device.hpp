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

/// Owns a QRhi with no window. Creating one also proves that an API works, before a window depends on it.
class Device {
public:
    /// `validate` turns on Vulkan's validation layer, whose findings arrive as Qt's debug messages.
    static Result<std::unique_ptr<Device>> create(GraphicsApi api, bool validate = false);

    QRhi& rhi() { return *rhi_; }
    bool isValidated() const { return vulkan_.layers().contains(validationLayer); }
    bool isSoftware() const;

private:
    static constexpr const char* validationLayer = "VK_LAYER_KHRONOS_validation";

    QVulkanInstance vulkan_;
    std::unique_ptr<QOffscreenSurface> surface_;
    std::unique_ptr<QRhi> rhi_;
};

} // namespace terrane
