#pragma once

#include "packs/block_states.hpp"
#include "packs/pack_textures.hpp"

#include <boost/container/flat_map.hpp>
#include <boost/unordered/unordered_node_map.hpp>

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
        boost::container::flat_map<std::string, std::string, std::less<>> textures;
        std::optional<std::vector<Draft>> faces;
        std::optional<bool> isSmooth;
    };

    static File parse(const PackFile& source);
    static void addElement(const boost::json::value& element, std::vector<Draft>& faces);
    const File& fileOf(const std::string& id);
    /// Returns a model and then its ancestors.
    std::vector<const File*> lineOf(const std::string& id);

    const PackStack& stack_;
    PackTextures& textures_;
    /// Files are kept under each id that names them, so that an id becomes a path only once.
    boost::unordered_node_map<std::string, Result<File>> files_;
    boost::unordered_node_map<ModelUse, ModelPart> parts_;
};

} // namespace terrane
