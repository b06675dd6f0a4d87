// `terrane-fuzz` lists the targets. `terrane-fuzz --TARGET FOLDER [FLAG...]` seeds that corpus, and runs libFuzzer.

#include "fuzz/targets.hpp"

#include <filesystem>
#include <fstream>
#include <iostream>

namespace terrane::testing {
namespace {

const FuzzTarget* chosen = nullptr;

} // namespace

int chooseTarget(const int* count, char*** arguments) __asm__("LLVMFuzzerInitialize");
int tryInput(const char* bytes, std::size_t size) __asm__("LLVMFuzzerTestOneInput");

int chooseTarget(const int* count, char*** arguments)
{
    for (const FuzzTarget& target : fuzzTargets())
        if (*count > 2 && (*arguments)[1] == "--" + std::string(target.name))
            chosen = &target;
    if (chosen == nullptr) {
        for (const FuzzTarget& target : fuzzTargets())
            std::cout << target.name << '\n' << std::flush;
        std::_Exit(*count == 1 ? 0 : 2);
    }
    if (const std::filesystem::path corpus = (*arguments)[2]; is_directory(corpus))
        for (int number = 0; const std::string& seed : chosen->seeds())
            std::ofstream(corpus / ("seed" + std::to_string(++number)), std::ios::binary) << seed;
    return 0;
}

int tryInput(const char* bytes, std::size_t size)
{
    chosen->run({bytes, size});
    return 0;
}

} // namespace terrane::testing
