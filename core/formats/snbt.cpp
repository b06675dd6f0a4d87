#include "formats/snbt.hpp"

#include "base/text.hpp"

#include <algorithm>

namespace terrane::nbt {
namespace {

/// A word that is no number or truth value is a string.
Value valueOfWord(std::string_view word)
{
    const std::string lower = lowered(word);
    if (lower == "true" || lower == "false")
        return Value::byte(lower == "true" ? 1 : 0);
    if (const auto number = parseNumber<int>(word))
        return Value::integer(*number);
    const std::string_view digits = word.substr(0, word.size() - 1);
    if (const std::size_t suffix = std::string_view("bsil").find(lower.back()); suffix != std::string_view::npos)
        if (const auto number = parseNumber<std::int64_t>(digits))
            return Value::integral(static_cast<Type>(suffix + 1), *number);
    if (const auto number = parseNumber<double>(digits); number && (lower.back() == 'f' || lower.back() == 'd'))
        return Value::number(lower.back() == 'f' ? Type::Float : Type::Double, *number);
    if (const auto number = parseNumber<double>(word); number && word.contains('.'))
        return Value::number(Type::Double, *number);
    return Value::text(word);
}

class TextParser {
public:
    explicit TextParser(std::string_view text) : text_(text), rest_(text) {}

    Value parse()
    {
        Value root = value(0);
        if (!trimmed(rest_).empty())
            throwExpected("nothing more");
        return root;
    }

private:
    [[noreturn]] void throwExpected(std::string_view expected) const
    {
        throwError(ErrorCode::Damaged, "as NBT text, it should have {} on line {}", expected,
                   1 + std::ranges::count(text_.substr(0, text_.size() - rest_.size()), '\n'));
    }

    bool accept(std::string_view token)
    {
        rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
        const bool found = rest_.starts_with(token);
        rest_.remove_prefix(found ? token.size() : 0);
        return found;
    }

    /// Returns whether another item follows. The last may have a comma after it.
    bool hasNextItem(std::string_view end, bool isFirst)
    {
        const bool separated = isFirst || accept(",");
        if (accept(end))
            return false;
        if (!separated)
            throwExpected(std::format("a comma or {}", end));
        return true;
    }

    std::optional<std::string> quoted()
    {
        const char quote = accept("'") ? '\'' : '"';
        if (quote == '"' && !accept("\""))
            return std::nullopt;
        std::string text;
        for (bool escaped = false; !rest_.empty();) {
            const char letter = rest_.front();
            rest_.remove_prefix(1);
            const std::size_t control = escaped ? std::string_view("ntrbfs").find(letter) : std::string_view::npos;
            if (!escaped && letter == quote)
                return text;
            escaped = !escaped && letter == '\\';
            if (!escaped)
                text.push_back(control == std::string_view::npos ? letter : "\n\t\r\b\f "[control]);
        }
        throwExpected("a closing quote");
    }

    std::string_view word()
    {
        const std::string_view found = rest_.substr(0, rest_.find_first_of(" \t\r\n,:;[]{}\"'"));
        if (found.empty())
            throwExpected("a name or a value");
        rest_.remove_prefix(found.size());
        return found;
    }

    Value array(Type type)
    {
        std::vector<std::int64_t> numbers;
        while (hasNextItem("]", numbers.empty())) {
            const Value number = valueOfWord(word());
            const std::optional<std::int64_t> whole = Tag(number.type(), number.payload()).integer();
            if (!whole)
                throwExpected("a whole number");
            numbers.push_back(*whole);
        }
        return Value::array(type, numbers);
    }

    Value value(int depth) // NOLINT(misc-no-recursion): The depth is limited.
    {
        if (depth >= maxDepth)
            throwError(ErrorCode::TooLarge, "its tags are nested deeper than the limit of {}", maxDepth);
        if (accept("{")) {
            std::vector<Value::Member> members;
            while (hasNextItem("}", members.empty())) {
                std::optional<std::string> name = quoted();
                if (!name)
                    name = word();
                if (name->size() > 0xffff || !accept(":"))
                    throwExpected("a short name and a colon");
                members.emplace_back(*std::move(name), value(depth + 1));
            }
            return Value::compound(std::move(members));
        }
        if (!accept("[")) {
            const std::optional<std::string> text = quoted();
            return text ? Value::text(*text) : valueOfWord(word());
        }
        for (const auto& [mark, type] : {std::pair("B;", Type::Bytes), {"I;", Type::Ints}, {"L;", Type::Longs}})
            if (accept(mark))
                return array(type);
        std::vector<Value> items;
        while (hasNextItem("]", items.empty()))
            items.push_back(value(depth + 1));
        return Value::list(std::move(items));
    }

    std::string_view text_, rest_;
};

} // namespace

bool resemblesText(std::string_view start)
{
    return trimmed(withoutUtf8Bom(start)).starts_with('{');
}

Value parseText(std::string_view text)
{
    return TextParser(withoutUtf8Bom(text)).parse();
}

} // namespace terrane::nbt
