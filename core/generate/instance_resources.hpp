#pragma once

#include "generate/data_folder.hpp"
#include "generate/generator_type.hpp"

#include <mutex>

namespace terrane {

/// The files, images, objects and scatters that one instance has asked for, in the ABI's form. Each is made once, and
/// lives as long as this. After `close`, only those can be asked for again. Any thread may use it.
class InstanceResources {
public:
    InstanceResources(const GeneratorType& type, const Recipe& recipe, Declarations& declarations);

    void close();
    DataFolder& folder() { return folder_; }

    // Each of these returns null after setting `problem`, which may itself be null.
    const std::string* text(const std::string& path, const char** problem);
    const char* const* files(const std::string& path, const char** problem);
    const TerraneImage* image(const std::string& path, std::uint32_t kind, const char** problem);
    const TerraneObject* object(const std::string& path, const char** problem);
    /// `blocks` are those that the boxes' numbers stand for.
    const TerraneObject* object(std::span<const TerraneObjectBox> boxes, std::span<const Block> blocks,
                                const char** problem);
    const TerraneScatter* scatter(double spacing, std::uint64_t seed, const char** problem);

private:
    using Made = std::shared_ptr<const void>;

    /// `subject` names it in messages, and with `detail` tells it from the others.
    const void* obtain(const std::string& subject, std::string_view detail, const char** problem,
                       const std::function<Made()>& make);

    Declarations& declarations_;
    DataFolder folder_;
    decltype(GeneratorType::readObject) readObject_;
    std::mutex mutex_;
    bool isOpen_ = true;
    std::map<std::string, Result<Made>> made_;
};

} // namespace terrane
