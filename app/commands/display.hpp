#pragma once

#include "commands/arguments.hpp"
#include "render/device.hpp"

#include <QApplication>

namespace terrane {

Arguments::Parsed<std::string> apiOption(Arguments arguments);

/// Qt and a graphics API, started for a command that draws. Without a display, it ends the process with one message.
class Display {
public:
    explicit Display(std::string_view apiName);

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
