// `ancient ROUNDS FILE...`: the peer's side of `crates/bench/src/bin/amiga.rs`. libancient has only a C++ interface.
// Each line has the milliseconds of a file's best decoding, and the size of its output.

#include <algorithm>
#include <chrono>
#include <fstream>
#include <iostream>
#include <iterator>

#include <ancient/ancient.hpp>

int main(int count, char **arguments) {
    const int rounds = std::stoi(arguments[1]);
    std::vector<std::vector<uint8_t>> files;
    for (int index = 2; index < count; index++) {
        std::ifstream file(arguments[index], std::ios::binary);
        files.emplace_back(std::istreambuf_iterator<char>(file), std::istreambuf_iterator<char>());
    }
    std::vector<double> best(files.size(), 1e9);
    for (int round = 1; round <= rounds; round++) {
        for (size_t index = 0; index < files.size(); index++) {
            ancient::Decompressor decompressor(files[index], true, false);
            const auto start = std::chrono::steady_clock::now();
            const auto output = decompressor.decompress(false);
            const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
            best[index] = std::min(best[index], time.count());
            if (round == rounds) std::cout << best[index] << ' ' << output.size() << '\n';
        }
    }
}
