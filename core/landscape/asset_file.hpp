#pragma once

#include "landscape/image.hpp"
#include "landscape/object.hpp"

namespace terrane {

/// A file that a setting names. It is read when it is first used, so a world with a missing file can still be opened.
struct AssetFile {
    Lazy<std::shared_ptr<const Image>> image;
    Lazy<Object> object;

    /// Returns a file that is only read as an image.
    static std::shared_ptr<const AssetFile> ofImage(const std::filesystem::path& file)
    {
        return std::make_shared<const AssetFile>([file] { return Image::read(file, file.string()); }, nullptr);
    }

    AssetFile(std::function<std::shared_ptr<const Image>()> readImage, std::function<Object()> readObject)
        : image(std::move(readImage)), object(std::move(readObject))
    {
    }
};

/// Returns the file that a name in a setting stands for, or throws.
using FindFile = std::function<std::shared_ptr<const AssetFile>(const std::string& name)>;

} // namespace terrane
