#pragma once

#include "edit/edit.hpp"
#include "generate/data_folder.hpp"
#include "host/paths.hpp"
#include "import/model.hpp"
#include "script/script_messages.hpp"

namespace terrane {

/// Answers a script's questions about a world, and makes its changes, inside `World::performAll`. Failures throw
/// Exception.
class ScriptEditor {
public:
    /// The script may name files in `folder` and the library, and the `chosenFiles` of its settings.
    ScriptEditor(const EditContext& context, const HostPaths& paths, const std::filesystem::path& folder,
                 std::set<std::string> chosenFiles);

    Block answer(const BlockQuestion& question) const;
    ColumnQuestion::Answer answer(const ColumnQuestion& question);
    GroundQuestion::Answer answer(const GroundQuestion& question);
    ChangeAnswer answer(const WriteQuestion& question);
    ChangeAnswer answer(const OperationQuestion& question);

    std::int64_t voxels() const { return voxels_; }

private:
    EditContext context();
    std::shared_ptr<const Tile> landAt(ColumnPos position);
    std::filesystem::path findFile(const std::string& name);
    Result<Change> import(const OperationQuestion& question);
    /// Adds a change to an answer, and follows it.
    void follow(const Result<Change>& change, ChangeAnswer& answer);

    const EditContext& outer_;
    const HostPaths& paths_;
    std::set<std::string> chosenFiles_;
    Declarations unused_;
    DataFolder folder_;
    std::shared_ptr<const Generator> generator_;
    Layers layers_;
    /// A column is read again after each change, and its land is mostly the same.
    Memo<Tile> tiles_{1024};
    std::map<std::filesystem::path, Model> models_;
    std::int64_t voxels_ = 0;
};

std::vector<std::string> namesOfLayers(const Layers& layers);

} // namespace terrane
