// Runs the benchmarks. With `table` as its first argument, it runs those of claims.hpp, and prints them as Markdown.

#include "bench/claims.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <format>
#include <iostream>
#include <map>
#include <optional>

namespace terrane::testing {
namespace {

/// Shows the usual report on the standard error, and keeps the runs.
class ClaimReporter : public benchmark::ConsoleReporter {
public:
    ClaimReporter() : ConsoleReporter(OO_None) { SetOutputStream(&std::cerr); }

    void ReportRuns(const std::vector<Run>& runs) override
    {
        ConsoleReporter::ReportRuns(runs);
        for (const Run& run : runs)
            if (run.run_type == Run::RT_Iteration && run.skipped == 0)
                runs_.emplace(run.run_name.function_name + (run.run_name.args.empty() ? "" : "/") + run.run_name.args,
                              run);
    }

    /// Returns the median of a counter, or of the seconds that one iteration took.
    std::optional<double> medianOf(std::string_view benchmark, std::string_view counter) const
    {
        std::vector<double> values;
        for (const auto& [name, run] : runs_)
            if (name == benchmark)
                values.push_back(counter.empty() ? run.real_accumulated_time / static_cast<double>(run.iterations)
                                                 : run.counters.at(std::string(counter)).value);
        std::ranges::sort(values);
        return values.empty() ? std::nullopt : std::optional(values[values.size() / 2]);
    }

private:
    std::multimap<std::string, Run> runs_;
};

std::string rounded(double value)
{
    return std::format("{:.{}f}", value, value < 9.95 ? 1 : 0);
}

std::string rowOf(const Claim& claim, const ClaimReporter& reporter)
{
    constexpr std::string_view rate = "items_per_second";
    constexpr std::string_view luanti = "luanti/v7";
    const auto cellOf = [&](std::string_view benchmark, std::optional<double> value) {
        if (!value)
            return benchmark.empty() ? "" : std::format("`{}`: not run", benchmark);
        if (!claim.items.empty())
            return std::format("`{}`: {} {}/s", benchmark,
                               *value < 1e6 ? rounded(*value) : rounded(*value / 1e6) + " M", claim.items);
        return std::format("`{}`: {}", benchmark,
                           claim.counter.empty() ? rounded(1000 * *value) + " ms" : rounded(*value));
    };
    const std::string_view counter = claim.items.empty() ? claim.counter : rate;
    const std::optional<double> ours = reporter.medianOf(claim.benchmark, counter);
    const std::optional<double> theirs = reporter.medianOf(claim.baseline, counter);
    std::string against = cellOf(claim.baseline, theirs);
    std::string ratio = ours && theirs ? rounded(*ours / *theirs) + (claim.items.empty() ? "×" : "× as fast") : "";
    // Luanti does nothing like a reload, so it only stands for the machine's speed.
    if (const std::optional<double> speed = reporter.medianOf(luanti, rate);
        claim.baseline == luanti && counter.empty() && ours && speed) {
        against = std::format("Luanti makes {} M voxels meanwhile", rounded(*ours * *speed / 1e6));
        ratio.clear();
    }
    return std::format("| {} | {} | {} | {} |", claim.work, cellOf(claim.benchmark, ours), against, ratio);
}

std::string filterOfClaims()
{
    std::string names;
    for (const Claim& claim : claims)
        names +=
            std::format("{}|{}", claim.benchmark, claim.baseline.empty() ? "" : std::format("{}|", claim.baseline));
    names.pop_back();
    return std::format("--benchmark_filter=^({})(/[a-z_]+_time|/iterations.*)?$", names);
}

} // namespace
} // namespace terrane::testing

int main(int argumentCount, char** arguments) // NOLINT(bugprone-exception-escape)
{
    using namespace terrane::testing;
    std::vector<std::string> words(arguments, arguments + argumentCount);
    const bool printsTable = words.size() > 1 && words[1] == "table";
    if (printsTable)
        words.insert(words.erase(words.begin() + 1),
                     {filterOfClaims(), "--benchmark_repetitions=3", "--benchmark_enable_random_interleaving"});
    std::vector<char*> pointers(words.size() + 1);
    std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
    argumentCount = static_cast<int>(words.size());
    benchmark::Initialize(&argumentCount, pointers.data());
    if (benchmark::ReportUnrecognizedArguments(argumentCount, pointers.data()))
        return 2;
    if (!printsTable)
        return benchmark::RunSpecifiedBenchmarks() > 0 ? 0 : 1;
    ClaimReporter reporter;
    benchmark::RunSpecifiedBenchmarks(&reporter);
    std::cout << "| Work | Result | Against | Ratio |\n|---|---|---|---|\n";
    for (const Claim& claim : claims)
        std::cout << rowOf(claim, reporter) << '\n';
}
