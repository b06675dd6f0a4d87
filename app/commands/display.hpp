#pragma once

#include "commands/arguments.hpp"
#include "render/device.hpp"

#include <QApplication>

namespace terrane {

Arguments::Parsed<std::optional<std::string>> apiOption(Arguments arguments);

/// Starts as much of Qt as it takes to write text on a picture, which needs no display. It warns if there is no font.
class Lettering {
public:
    explicit Lettering(const Warn& warn);

private:
    int argumentCount_ = 1;
    std::string programName_ = "terrane";
    std::array<char*, 2> arguments_{programName_.data(), nullptr};
    std::unique_ptr<QGuiApplication> application_;
};

/// Starts Qt and a graphics API. Without a display, it prints one message and ends the process.
class Display {
public:
    /// Without a name, it takes the first API that starts.
    explicit Display(const std::optional<std::string>& apiName);

    GraphicsApi api() const { return api_; }
    Device& device() { return *device_; }
    void closeDevice() { device_.reset(); }

private:
    GraphicsApi api_;
    int argumentCount_ = 1;
    std::string programName_ = "terrane";
    std::array<char*, 2> arguments_{programName_.data(), nullptr};
    std::unique_ptr<QApplication> application_;
    std::unique_ptr<Device> device_;
};

} // namespace terrane
