#pragma once

#include "packs/block_states.hpp"
#include "packs/pack_textures.hpp"

#include <map>

namespace terrane {

/// Reads a stack's models, with their parents and textures, and turns them as block states ask.
class ModelFiles {
public:
    static constexpr std::size_t maxParents = 64, maxElements = 2048;

    ModelFiles(const PackStack& stack, PackTextures& textures) : stack_(stack), textures_(textures) {}

    /// The part is empty if the model has no elements, and lives as long as this object. Throws if a file is missing or
    /// broken.
    const ModelPart& of(const ModelUse& use);

private:
    /// A face whose texture is still the name of a variable.
    struct Draft {
        ModelFace face;
        Face side;
        std::string texture;
    };
    struct File {
        std::string label, parent;
        std::map<std::string, std::string, std::less<>> textures;
        std::optional<std::vector<Draft>> faces;
        std::optional<bool> isSmooth;
    };

    static File parse(const PackFile& source);
    static void addElement(const boost::json::value& element, std::vector<Draft>& faces);
    const File& fileOf(std::string_view id);
    /// Returns a model and then its ancestors.
    std::vector<const File*> lineOf(std::string_view id);

    const PackStack& stack_;
    PackTextures& textures_;
    std::map<std::string, Result<File>> files_;
    std::map<ModelUse, ModelPart> parts_;
};

} // namespace terrane
