#include "host/script_modules.hpp"

#include "formats/bytes.hpp"
#include "host/plugin_file.hpp"
#include "system/files.hpp"

namespace terrane {
namespace {

namespace fs = std::filesystem;

struct LuaToken {
    enum class Kind : std::uint8_t { End, Name, Text, Other };

    Kind kind = Kind::End;
    /// A string has no quotes here, and keeps its escapes.
    std::string_view text{};

    bool is(Kind wantedKind, std::string_view wanted) const { return kind == wantedKind && text == wanted; }
};

/// Splits Lua source just finely enough to tell names from strings and comments.
class LuaLexer {
public:
    explicit LuaLexer(std::string_view source) : rest_(withoutUtf8Bom(source)) {}

    LuaToken next()
    {
        using enum LuaToken::Kind;
        skipBlanks();
        if (rest_.empty())
            return {};
        if (const std::optional<std::string_view> text = takeLongText())
            return {Text, *text};
        if (const char quote = rest_.front(); quote == '"' || quote == '\'') {
            std::size_t end = 1;
            while (end < rest_.size() && rest_[end] != quote)
                end += rest_[end] == '\\' ? 2 : 1;
            return {Text, take(end + 1).substr(1, end - 1)};
        }
        const auto isLetter = [](char letter) {
            return letter == '_' || (letter & 0x80) != 0 || std::isalnum(letter, std::locale::classic());
        };
        const auto length = static_cast<std::size_t>(std::ranges::find_if_not(rest_, isLetter) - rest_.begin());
        return length > 0 ? LuaToken{Name, take(length)} : LuaToken{Other, take(1)};
    }

private:
    std::string_view take(std::size_t count)
    {
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    void skipBlanks()
    {
        for (take(rest_.find_first_not_of(" \t\r\n\f\v")); rest_.starts_with("--");
             take(rest_.find_first_not_of(" \t\r\n\f\v"))) {
            take(2);
            if (!takeLongText())
                take(rest_.find_first_of("\r\n"));
        }
    }

    /// Takes text in brackets such as [==[ and ]==].
    std::optional<std::string_view> takeLongText()
    {
        const std::size_t second = rest_.starts_with('[') ? rest_.find_first_not_of('=', 1) : std::string_view::npos;
        if (second == std::string_view::npos || rest_[second] != '[')
            return std::nullopt;
        const std::string closing = ']' + std::string(second - 1, '=') + ']';
        take(closing.size());
        const std::string_view text = take(rest_.find(closing));
        take(closing.size());
        return text;
    }

    std::string_view rest_;
};

/// Returns nothing if the source may work out a name as it runs.
std::optional<std::vector<std::string>> namesRequiredBy(std::string_view source)
{
    using enum LuaToken::Kind;
    std::vector<std::string> names;
    LuaLexer lexer(source);
    for (LuaToken token = lexer.next(); token.kind != End; token = lexer.next()) {
        if (!token.is(Name, "require"))
            continue;
        token = lexer.next();
        const bool hasBrackets = token.is(Other, "(");
        if (hasBrackets)
            token = lexer.next();
        if (token.kind != Text || token.text.contains('\\') || (hasBrackets && !lexer.next().is(Other, ")")))
            return std::nullopt;
        names.emplace_back(token.text);
    }
    return names;
}

/// modules.lua looks in the same places.
std::vector<fs::path> filesOfModule(std::string name, const fs::path& folder, std::set<fs::path>& folders)
{
    std::ranges::replace(name, '.', '/');
    std::vector<fs::path> files;
    if (name.empty() || name.starts_with('/') || name.contains('\0'))
        return files;
    for (const std::string& path : {name + ".lua", name + "/init.lua"}) {
        folders.insert((folder / path).parent_path());
        files.append_range(findInAnyCase(folder, path));
    }
    return files;
}

} // namespace

ScriptModules ScriptModules::of(std::string_view script, const fs::path& folder)
{
    ScriptModules modules;
    std::size_t bytes = 0;
    bool hasEveryFile = false;
    for (std::vector pending{script}; !pending.empty() && !hasEveryFile;) {
        const std::optional<std::vector<std::string>> names = namesRequiredBy(pending.back());
        pending.pop_back();
        std::set<fs::path> files;
        for (const std::string& name : names.value_or(std::vector<std::string>()))
            files.insert_range(filesOfModule(name, folder, modules.folders));
        if (hasEveryFile = !names; hasEveryFile) {
            FileTree tree = valueOrThrow(listTree(folder));
            modules.folders.merge(tree.folders);
            files = std::move(tree.files);
        }
        for (const fs::path& file : files) {
            const std::string path = file.lexically_relative(folder).generic_string();
            if (std::error_code error;
                extensionOf(file) != ".lua" || modules.sources.contains(path) || !is_regular_file(file, error))
                continue;
            Result<std::string> source = attempt([&] { return readStart(file, maxBytes + 1); });
            if (!source)
                throwError(source.error().code, "{}: {}", path, source.error().message);
            bytes += source->size();
            if (bytes > maxBytes || modules.sources.size() == maxFiles)
                throwError(ErrorCode::TooLarge, "its modules may be {} files of {} MiB in all", maxFiles,
                           maxBytes >> 20);
            modules.folders.insert({file.parent_path(), realPath(file).parent_path()});
            pending.emplace_back(modules.sources[path] = *std::move(source));
        }
    }
    return modules;
}

bool usesLuaName(std::string_view source, std::string_view name)
{
    LuaLexer lexer(source);
    for (LuaToken token = lexer.next(); token.kind != LuaToken::Kind::End; token = lexer.next())
        if (token.is(LuaToken::Kind::Name, name))
            return true;
    return false;
}

} // namespace terrane
