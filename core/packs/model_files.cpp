#include "packs/model_files.hpp"

#include "formats/compass.hpp"
#include "formats/json_fields.hpp"

#include <glm/ext/matrix_transform.hpp>

namespace terrane {
namespace {

using namespace jsonFields;

/// Returns the numbers in blocks, or in whole textures, where the file has sixteenths.
template <int Count>
glm::vec<Count, float> sixteenthsOf(const value& json, std::string_view key)
{
    // The game allows -16 to 32, and some mods go further.
    constexpr float reach = 112;
    if (!json.is_array() || json.get_array().size() != Count)
        throwWrongKind(key, std::format("a list of {} numbers", Count));
    glm::vec<Count, float> numbers{};
    for (int at = 0; at < Count; ++at)
        numbers[at] = numberOf(json.get_array()[at], key);
    if (key != "origin" && glm::any(glm::greaterThan(glm::abs(numbers), glm::vec<Count, float>(reach))))
        throwWrongKind(key, std::format("from -{0} to {0}", reach));
    return numbers / 16.0f;
}

std::optional<Face> sideNamed(std::string_view name)
{
    const int direction = directionNamed(name == "bottom" ? "down" : name);
    return direction < 0 ? std::nullopt : std::optional(faceNearest(directionSteps[direction]));
}

glm::mat4 around(glm::vec3 origin, const glm::mat3& turn)
{
    return glm::translate(glm::translate(glm::mat4(1), origin) * glm::mat4(turn), -origin);
}

/// Turns around x first, then y, then z.
glm::mat3 turnBy(glm::vec3 degrees)
{
    glm::mat4 turn(1);
    for (int axis = 2; axis >= 0; --axis)
        if (degrees[axis] != 0)
            turn = glm::rotate(turn, glm::radians(degrees[axis]), glm::mat3(1)[axis]);
    return turn;
}

glm::mat4 rotationOf(const value& rotation)
{
    glm::vec3 degrees(numberOr(rotation, "x", 0), numberOr(rotation, "y", 0), numberOr(rotation, "z", 0));
    if (const value* axis = find(rotation, "axis")) {
        const std::string_view name = textOf(*axis, "axis");
        const std::size_t index = std::string_view("xyzXYZ").find(name);
        if (name.size() != 1 || index == std::string_view::npos)
            throwWrongKind("axis", "x, y or z");
        degrees = glm::mat3(1)[static_cast<int>(index % 3)] * numberOf(require(rotation, "angle"), "angle");
    }
    glm::mat3 turn = turnBy(degrees);
    if (flagOr(rotation, "rescale", false))
        for (int axis = 0; axis < 3; ++axis)
            turn[axis] /= std::abs(turn[axis][axisOf(faceNearest(turn[axis]))]);
    return around(sixteenthsOf<3>(require(rotation, "origin"), "origin"), turn);
}

void placeTexture(ModelFace& face, const value& json)
{
    if (const value* uv = find(json, "uv")) {
        const glm::vec4 corners = sixteenthsOf<4>(*uv, "uv");
        face.uv = corners;
        face.uvRight = {corners.z - corners.x, 0};
        face.uvDown = {0, corners.w - corners.y};
    }
    for (int turns = static_cast<int>(numberOr(json, "rotation", 0)) / 90 & 3; turns > 0; --turns) {
        face.uv += face.uvDown;
        face.uvRight = -std::exchange(face.uvDown, face.uvRight);
    }
}

glm::mat4 turnOf(const ModelUse& use)
{
    glm::mat3 turn = turnBy(-90.0f * glm::vec3(use.turns[0], use.turns[1], use.turns[2]));
    for (int axis = 0; axis < 3; ++axis)
        turn[axis] = glm::round(turn[axis]);
    return around(glm::vec3(0.5f), turn);
}

void turnFace(ModelFace& face, Face side, const glm::mat4& matrix, bool locksUv)
{
    const auto turned = [&](Face one) { return faceNearest(glm::mat3(matrix) * glm::vec3(stepToward(one))); };
    face.transform(matrix);
    face.cullFace = face.cullFace.transform(turned);
    if (!locksUv)
        return;
    const auto locked = [&, newSide = turned(side)](glm::vec2 uv) {
        return ModelFace::uvOn(newSide, matrix * glm::vec4(ModelFace::pointOn(side, uv), 1));
    };
    const glm::vec2 start = locked(face.uv);
    face.uvRight = locked(face.uv + face.uvRight) - start;
    face.uvDown = locked(face.uv + face.uvDown) - start;
    face.uv = start;
}

} // namespace

void ModelFiles::addElement(const value& element, std::vector<Draft>& faces)
{
    const glm::vec3 from = sixteenthsOf<3>(require(element, "from"), "from");
    const glm::vec3 to = sixteenthsOf<3>(require(element, "to"), "to");
    const value* rotation = find(element, "rotation");
    const glm::mat4 matrix = rotation != nullptr ? rotationOf(*rotation) : glm::mat4(1);
    for (const auto& [name, json] : objectOf(require(element, "faces"), "faces")) {
        const std::optional<Face> side = sideNamed(name);
        if (!side)
            throwError(ErrorCode::Damaged, "\"{}\" is not a side of a block", std::string_view(name));
        ModelFace face = ModelFace::ofBox(from, to, *side);
        placeTexture(face, json);
        face.transform(matrix);
        if (const value* cullFace = find(json, "cullface"); cullFace != nullptr && cullFace->is_string())
            face.cullFace = sideNamed(cullFace->get_string());
        face.isTinted = numberOr(json, "tintindex", -1) >= 0;
        face.isShaded = flagOr(element, "shade", true);
        face.glows = numberOr(element, "light_emission", 0) > 7;
        if (face.area() > 1e-9f)
            faces.push_back({face, *side, std::string(textOf(require(json, "texture"), "texture"))});
    }
}

ModelFiles::File ModelFiles::parse(const PackFile& source)
{
    const value json = source.json();
    return within(source.label, [&] {
        File file{source.label, {}, {}, {}, {}};
        if (const value* loader = find(json, "loader"))
            throwError(ErrorCode::Unsupported, "only the mod loader {} can read it", textOf(*loader, "loader"));
        if (const value* parent = find(json, "parent"))
            file.parent = textOf(*parent, "parent");
        if (find(json, "ambientocclusion") != nullptr)
            file.isSmooth = flagOr(json, "ambientocclusion", true);
        if (const value* textures = find(json, "textures"))
            for (const auto& [name, texture] : objectOf(*textures, "textures"))
                file.textures.emplace(name, textOf(texture.is_object() ? require(texture, "sprite") : texture, name));
        if (const value* elements = find(json, "elements")) {
            if (listOf(*elements, "elements").size() > maxElements)
                throwError(ErrorCode::TooLarge, "it has more than the limit of {} elements", maxElements);
            std::vector<Draft>& faces = file.faces.emplace();
            for (const auto& [index, element] : elements->get_array() | std::views::enumerate)
                within(std::format("element {}", index + 1), [&, &one = element] { addElement(one, faces); });
        }
        return file;
    });
}

const ModelFiles::File& ModelFiles::fileOf(const std::string& id)
{
    const auto [entry, isNew] = files_.try_emplace(id);
    if (isNew)
        entry->second = attempt([&] {
            const std::string path = PackStack::pathOf(id, "models", ".json");
            const std::optional<PackFile> source = stack_.read(path);
            if (!source)
                throwError(ErrorCode::NotFound, "no pack has the model assets/{}", path);
            return parse(*source);
        });
    if (!entry->second)
        throw Exception(entry->second.error());
    return *entry->second;
}

std::vector<const ModelFiles::File*> ModelFiles::lineOf(const std::string& id)
{
    std::vector<const File*> line;
    line.reserve(4);
    // The game's code draws what has a built-in parent.
    const auto isFile = [](std::string_view name) {
        return !name.empty() && !name.substr(name.find(':') + 1).starts_with("builtin/");
    };
    for (const std::string* next = &id; isFile(*next); next = &line.back()->parent) {
        if (line.size() > maxParents)
            throwError(ErrorCode::Damaged, "{}: its parents run in a circle, or are more than {}", line.front()->label,
                       maxParents);
        line.push_back(&fileOf(*next));
    }
    return line;
}

const ModelPart& ModelFiles::of(const ModelUse& use)
{
    if (const auto found = parts_.find(use); found != parts_.end())
        return found->second;
    const std::vector<const File*> line = lineOf(use.model);
    const auto textureOf = [&](std::string_view name) -> const Texture& {
        // A face may leave out the # before its variable.
        for (std::size_t step = 0; step <= maxParents; ++step) {
            name.remove_prefix(name.starts_with('#') ? 1 : 0);
            const auto owner =
                std::ranges::find_if(line, [&](const File* file) { return file->textures.contains(name); });
            if (owner == line.end())
                break;
            name = (*owner)->textures.find(name)->second;
            if (!name.starts_with('#'))
                return textures_.of(name);
        }
        throwError(ErrorCode::Damaged, "{}: the variable #{} leads to no texture", line.front()->label,
                   name.substr(name.starts_with('#') ? 1 : 0));
    };
    std::span<const Draft> drafts;
    bool isSmooth = true;
    for (const File* file : line | std::views::reverse) {
        if (file->faces)
            drafts = *file->faces;
        isSmooth = file->isSmooth.value_or(isSmooth);
    }
    ModelPart part;
    boost::container::small_vector<std::pair<std::string_view, const Texture*>, 8> resolved;
    part.reserve(drafts.size());
    const glm::mat4 turn = turnOf(use);
    for (const Draft& draft : drafts) {
        // Blockbench writes this name for a face that was never painted, which is usually a hidden one.
        if (draft.texture == "#missing")
            continue;
        ModelFace& face = part.emplace_back(draft.face);
        auto known = std::ranges::find(resolved, draft.texture, &decltype(resolved)::value_type::first);
        if (known == resolved.end())
            known = resolved.emplace(known, draft.texture, &textureOf(draft.texture));
        face.texture = known->second;
        face.isSmooth = isSmooth;
        if (use.turns != std::array<int, 3>{})
            turnFace(face, draft.side, turn, use.locksUv);
    }
    return parts_[use] = std::move(part);
}

} // namespace terrane
