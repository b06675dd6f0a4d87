#include "landscape/masks/mask_parser.hpp"

#include "base/spelling.hpp"
#include "base/text.hpp"
#include "formats/block_registry.hpp"
#include "landscape/masks/sites.hpp"

namespace terrane {
namespace {

using Kind = MaskTerm::Kind;
using Spelling = std::pair<std::string_view, Kind>;

constexpr auto termSpellings = std::to_array<Spelling>({{"height", Kind::Height},
                                                        {"slope", Kind::Slope},
                                                        {"water_distance", Kind::WaterDistance},
                                                        {"x", Kind::X},
                                                        {"z", Kind::Z},
                                                        {"noise", Kind::Noise},
                                                        {"image", Kind::Image},
                                                        {"biome", Kind::Biome},
                                                        {"block", Kind::Block},
                                                        {"underwater", Kind::Underwater},
                                                        {"painted", Kind::Painted}});
/// Of two that start alike, the longer comes first.
constexpr auto comparisonSpellings = std::to_array<Spelling>({{"<=", Kind::AtMost},
                                                              {"≤", Kind::AtMost},
                                                              {">=", Kind::AtLeast},
                                                              {"≥", Kind::AtLeast},
                                                              {"==", Kind::Equal},
                                                              {"!=", Kind::Unequal},
                                                              {"<", Kind::Less},
                                                              {">", Kind::Greater},
                                                              {"=", Kind::Equal}});

bool continuesCharacter(char byte)
{
    return (static_cast<unsigned char>(byte) & 0xc0) == 0x80;
}

/// Returns true for the likes of `170 < height < 100`.
bool isEmptyRange(std::span<const MaskTerm> operands, std::span<const Kind> comparisons)
{
    if (operands.size() != 3 || operands.front().kind != Kind::Number || operands.back().kind != Kind::Number)
        return false;
    const auto allAre = [&](Kind strict, Kind loose) {
        return std::ranges::all_of(comparisons, [=](Kind kind) { return kind == strict || kind == loose; });
    };
    const double first = operands.front().numbers.front();
    const double last = operands.back().numbers.front();
    return (allAre(Kind::Less, Kind::AtMost) && first > last) || (allAre(Kind::Greater, Kind::AtLeast) && first < last);
}

class MaskParser {
public:
    MaskParser(std::string_view text, const IsOwnBlock& isOwn) : text_(text), isOwn_(isOwn) {}

    std::vector<MaskTerm> parse()
    {
        if (text_.size() > maxMaskBytes)
            fail(text_.substr(maxMaskBytes), std::format("a mask may have {} bytes", maxMaskBytes));
        parseAlternatives(0);
        if (const std::string_view extra = nextWord(); !extra.empty())
            fail(extra, extra == ")" ? "this bracket closes nothing" : "expected and, or, or the end");
        return std::move(terms_);
    }

    /// Returns the part that the last failure was about.
    std::string_view culprit() const { return culprit_; }

private:
    [[noreturn]] void fail(std::string_view part, std::string_view reason)
    {
        constexpr std::size_t maxQuoted = 40;
        culprit_ = part;
        const std::string_view before = text_.substr(0, part.data() - text_.data());
        if (before.size() == text_.size())
            throwError(ErrorCode::Invalid, "the mask ends too soon: {}", reason);
        throwError(ErrorCode::Invalid, "the mask has a mistake at character {}, {:?}: {}",
                   std::ranges::count_if(before, std::not_fn(continuesCharacter)) + 1, part.substr(0, maxQuoted),
                   reason);
    }

    std::string_view rest()
    {
        at_ = std::min(text_.find_first_not_of(" \t\r\n", at_), text_.size());
        return text_.substr(at_);
    }

    /// Returns the name or the number that comes next, or else one character.
    std::string_view nextWord()
    {
        const std::string_view left = rest();
        const std::size_t sign = left.starts_with('-') || left.starts_with('+') ? 1 : 0;
        std::size_t length =
            left.find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.", sign);
        while (length < left.size() && (length == 0 || continuesCharacter(left[length])))
            ++length;
        return left.substr(0, length);
    }

    bool takeWord(std::string_view word)
    {
        const bool isNext = lowered(nextWord()) == word;
        at_ += isNext ? word.size() : 0;
        return isNext;
    }

    void emit(MaskTerm term)
    {
        if (terms_.size() == maxMaskTerms)
            fail(nextWord(), std::format("a mask may have {} terms and operators", maxMaskTerms));
        terms_.push_back(std::move(term));
    }

    // NOLINTBEGIN(misc-no-recursion): The nesting is limited.
    void parseAlternatives(std::size_t depth)
    {
        parseConditions(depth);
        while (takeWord("or")) {
            parseConditions(depth);
            emit({Kind::Or});
        }
    }

    void parseConditions(std::size_t depth)
    {
        parseCondition(depth);
        while (takeWord("and")) {
            parseCondition(depth);
            emit({Kind::And});
        }
    }

    void parseCondition(std::size_t depth)
    {
        if (depth > maxMaskNesting)
            fail(nextWord(), std::format("a mask may be nested {} deep", maxMaskNesting));
        if (takeWord("not")) {
            parseCondition(depth + 1);
            emit({Kind::Not});
        } else if (takeWord("(")) {
            parseAlternatives(depth + 1);
            if (!takeWord(")"))
                fail(nextWord(), "expected a closing bracket");
        } else {
            parseComparisons();
        }
    }
    // NOLINTEND(misc-no-recursion)

    /// Parses a term by itself, or a chain such as `60 < height < 90 fade 4`.
    void parseComparisons()
    {
        std::vector words{nextWord()};
        std::vector operands{parseOperand()};
        std::vector<Kind> comparisons;
        while (const std::optional<Kind> comparison = takeComparison()) {
            comparisons.push_back(*comparison);
            words.push_back(nextWord());
            operands.push_back(parseOperand());
        }
        if (comparisons.empty()) {
            if (operands.front().kind < Kind::Image)
                fail(words.front(), "compare it with something, as in slope > 40");
            emit(operands.front());
            return;
        }
        const double fade = takeWord("fade") ? parseFade() : 0;
        if (isEmptyRange(operands, comparisons))
            fail(words.back(), "nothing lies in this range; swap its two numbers");
        for (std::size_t at = 0; at < comparisons.size(); ++at) {
            emit(withReach(operands[at], operands[at + 1], fade, words[at + 1]));
            emit(withReach(operands[at + 1], operands[at], fade, words[at]));
            emit({comparisons[at], {fade}});
            if (at > 0)
                emit({Kind::And});
        }
    }

    std::optional<Kind> takeComparison()
    {
        for (const auto& [spelling, kind] : comparisonSpellings)
            if (rest().starts_with(spelling)) {
                at_ += spelling.size();
                return kind;
            }
        return std::nullopt;
    }

    double parseFade()
    {
        const std::string_view word = nextWord();
        const std::optional<double> width = parseNumber<double>(word);
        if (!width || *width < 0)
            fail(word, "expected the width of the soft edge, as in slope > 40 fade 10");
        at_ += word.size();
        takeWord("°");
        return *width;
    }

    /// Water is looked for only as far away as it can change the comparison.
    MaskTerm withReach(MaskTerm term, const MaskTerm& other, double fade, std::string_view otherWord)
    {
        if (term.kind != Kind::WaterDistance)
            return term;
        const double reach =
            other.kind == Kind::Number ? std::ceil(other.numbers.front() + fade / 2) : Sites::maxWaterDistance;
        if (reach > Sites::maxWaterDistance)
            fail(otherWord, std::format("water_distance is known up to {} m", Sites::maxWaterDistance));
        term.numbers = {std::max(reach, 0.0)};
        return term;
    }

    MaskTerm parseOperand()
    {
        const std::string_view word = nextWord();
        at_ += word.size();
        if (const std::optional<double> number = parseNumber<double>(word)) {
            takeWord("°");
            return {Kind::Number, {*number}};
        }
        const std::string name = lowered(word);
        const auto* const spelling = std::ranges::find(termSpellings, name, &Spelling::first);
        if (spelling == termSpellings.end()) {
            const auto names = termSpellings | std::views::keys;
            const std::string_view nearest = name == "y" ? "height" : nearestSpelling(name, names);
            fail(word, name == "y" || (name.size() > 3 && editDistance(name, nearest) <= name.size() / 2)
                           ? std::format("there is no such term; did you mean {}?", nearest)
                           : std::format("expected a number or one of {}", joined(names)));
        }
        MaskTerm term{spelling->second};
        if (term.kind >= Kind::Noise && term.kind <= Kind::Block)
            parseArguments(term, word);
        return term;
    }

    void parseArguments(MaskTerm& term, std::string_view name)
    {
        if (!takeWord("("))
            fail(name, "it needs arguments in brackets, as in noise(50), biome(desert) or block(sand)");
        if (term.kind == Kind::Image)
            term.names.emplace_back(parseFileName());
        const std::string_view list = trimmed(rest().substr(0, rest().find(')')));
        at_ += list.size();
        if (!takeWord(")"))
            fail(name, "its bracket is never closed");
        const std::vector<std::string_view> items = splitBlockList(list);
        const std::string_view whole = list.empty() ? name : list;
        if (term.kind == Kind::Block) {
            const Result<BlockFilter> blocks = BlockFilter::parse(list, isOwn_);
            if (!blocks)
                fail(whole, blocks.error().message);
            term.blocks = *blocks;
        } else if (term.kind == Kind::Biome) {
            if (items.empty())
                fail(whole, "name a biome, as in biome(desert)");
            for (const std::string_view item : items)
                term.names.emplace_back(shortName(typedBiomeName(item)));
        } else {
            parseNumbers(term, items, whole);
        }
    }

    void parseNumbers(MaskTerm& term, std::span<const std::string_view> items, std::string_view whole)
    {
        std::vector<double>& numbers = term.numbers;
        for (const std::string_view item : items) {
            const std::optional<double> number = parseNumber<double>(item);
            if (!number || std::abs(*number) > worldReach)
                fail(item, std::format("expected a number from -{0} to {0}", worldReach));
            numbers.push_back(*number);
        }
        if (term.kind == Kind::Noise && (numbers.empty() || numbers.size() > 2 || numbers.front() < 1))
            fail(whole, "noise takes a wavelength from 1 m, and perhaps a seed");
        if (term.kind == Kind::Image && !numbers.empty() && numbers.size() != 4)
            fail(whole, "image takes a file, and perhaps its corners as x0, z0, x1, z1");
    }

    /// A name with a comma or a bracket needs quotes.
    std::string_view parseFileName()
    {
        const std::string_view left = rest();
        const bool isQuoted = left.starts_with('"') || left.starts_with('\'');
        const std::size_t end = isQuoted ? left.find(left.front(), 1) : left.find_first_of(",)");
        if (end == std::string_view::npos)
            fail(left, isQuoted ? "its quote is never closed" : "its bracket is never closed");
        const std::string_view name = isQuoted ? left.substr(1, end - 1) : trimmed(left.substr(0, end));
        if (name.empty())
            fail(left, "expected the name of a file");
        at_ += end + (isQuoted ? 1 : 0);
        return name;
    }

    std::string_view text_, culprit_;
    const IsOwnBlock& isOwn_;
    std::size_t at_ = 0;
    std::vector<MaskTerm> terms_;
};

} // namespace

std::expected<std::vector<MaskTerm>, MaskMistake> parseMask(std::string_view text, const IsOwnBlock& isOwn)
{
    MaskParser parser(text, isOwn);
    return attempt([&] { return parser.parse(); }).transform_error([&](const Error& error) {
        const std::string_view part = parser.culprit().data() == nullptr ? text : parser.culprit();
        return MaskMistake{static_cast<std::size_t>(part.data() - text.data()), part.size(), error};
    });
}

} // namespace terrane
