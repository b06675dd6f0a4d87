#include "luanti/node_rules.hpp"

#include "base/text.hpp"
#include "formats/bytes.hpp"
#include "formats/joins.hpp"
#include "voxel/block_shape.hpp"

#include <boost/algorithm/string/replace.hpp>

namespace terrane {
namespace {

std::vector<std::string_view> wordsOf(std::string_view text)
{
    std::vector<std::string_view> words = split(text, ' ');
    std::erase(words, "");
    return words;
}

bool consistsOf(std::string_view text, std::string_view others)
{
    return std::ranges::all_of(lowered(text), [&](char letter) {
        return (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') || others.contains(letter);
    });
}

int numberIn(std::string_view word, int highest)
{
    const std::optional<int> number = parseNumber<int>(word.substr(word.find('=') + 1));
    if (!number || *number < 0 || *number > highest)
        throwError(ErrorCode::Malformed, "{} needs a whole number from 0 to {}", word, highest);
    return *number;
}

void applyWord(NodeRules::Rule& rule, const std::string& word)
{
    if (const auto* const passage = std::ranges::find(NodeLight::passageNames, word);
        passage != NodeLight::passageNames.end())
        rule.passage = static_cast<NodeLight::Passage>(passage - NodeLight::passageNames.begin());
    else if (word == "facedir" || word == "wallmounted")
        rule.turning = word == "facedir" ? Param2Kind::Facedir : Param2Kind::Wallmounted;
    else if (word.starts_with("glow="))
        rule.glow = numberIn(word, NodeLight::maxGlow);
    else if (word.starts_with("param2="))
        rule.param2 = numberIn(word, 255);
    else
        throwError(ErrorCode::Malformed,
                   "{:?} is none of opaque, dim, clear, glow=N, facedir, wallmounted and param2=N", word);
}

/// Takes the text on each side of the equals sign.
NodeRules::Rule ruleOf(std::string_view block, std::string_view result)
{
    const std::vector<std::string_view> words = wordsOf(result);
    constexpr std::size_t maxNameLength = 256;
    const std::string node = lowered(words.empty() ? "" : words.front());
    if (!consistsOf(node, "_:") || node.size() > maxNameLength ||
        (!node.contains(':') && node != "air" && !node.starts_with("mapgen_")))
        throwError(ErrorCode::Malformed, "the = must be followed by a node's name, such as default:stone or air");
    NodeRules::Rule rule{valueOrThrow(Block::parse(block)), node.contains(':') ? std::string(words.front()) : node};
    const std::string_view name = rule.pattern.name();
    if (std::ranges::count(name, '*') > 1)
        throwError(ErrorCode::Malformed, "a block's name may hold only one *");
    if (!name.contains('*'))
        valueOrThrow(checkSpelling(StateText(rule.pattern.state())));
    for (const std::string_view word : words | std::views::drop(1))
        applyWord(rule, lowered(word));
    return rule;
}

void addLine(NodeRules& rules, std::string line)
{
    std::ranges::replace(line, '\t', ' ');
    // Lines that were copied from a web page hold no-break spaces.
    boost::replace_all(line, "\u00a0", " ");
    // A colour's # follows a colon.
    line.resize(std::min((' ' + line).find(" #"), line.size()));
    if (trimmed(line).empty())
        return;
    const std::size_t bracket = line.find_first_of("[=");
    const std::size_t equals = bracket < line.size() && line[bracket] == '[' ? line.find('=', line.find(']')) : bracket;
    if (equals == std::string::npos)
        throwError(ErrorCode::Malformed, "a rule is written like stone = default:stone");
    const std::string_view left = trimmed(std::string_view(line).substr(0, equals));
    const std::string_view right = trimmed(std::string_view(line).substr(equals + 1));
    if (lowered(left) == "game") {
        if (right.empty() || !consistsOf(right, "_-."))
            throwError(ErrorCode::Malformed, "a game is named as its folder is, such as minetest_game");
        rules.game = right;
    } else if (left != "*") {
        rules.rules.push_back(ruleOf(left, right));
    } else if (const NodeRules::Rule rule = ruleOf(left, right); !rules.otherwise) {
        rules.otherwise = rule;
    }
}

} // namespace

bool NodeRules::Rule::matches(Block block) const
{
    return matchesPattern(lowered(block.name()), lowered(pattern.name())) &&
           std::ranges::all_of(pattern.properties(), [&](const auto& property) {
               return ResolvedState(block.state(), true)[property.first] == property.second;
           });
}

NodeRules NodeRules::parse(std::string_view text, std::string_view subject)
{
    if (text.size() > maxBytes)
        throwError(ErrorCode::TooLarge, "{} is longer than the limit of 1 MiB", subject);
    const std::string decoded = toUtf8(std::string(text));
    NodeRules rules;
    for (const auto [index, line] : linesOf(decoded) | std::views::enumerate)
        if (const Result<> added = attempt([&] { addLine(rules, std::string(line)); }); !added)
            throwError(ErrorCode::Invalid, "{}, line {}: {}", subject, index + 1, added.error().message);
    return rules;
}

const NodeRules::Rule* NodeRules::find(Block block) const
{
    const auto found = std::ranges::find_if(rules, [&](const Rule& rule) { return rule.matches(block); });
    return found == rules.end() ? nullptr : &*found;
}

} // namespace terrane
