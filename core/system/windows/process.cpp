#include "system/process.hpp"

#include "base/text.hpp"
#include "system/conventions.hpp"

#include "system/files.hpp"
#include "system/program.hpp"
#include "system/windows/handle.hpp"
#include "system/windows/library_copies.hpp"

#include <psapi.h>

#include <array>
#include <atomic>
#include <cstdlib>

namespace terrane {
namespace {

/// Lies before the memory that a connection shares. Each side has an event and a mailbox, the parent's first.
struct alignas(64) Mailboxes {
    std::array<std::atomic<std::uint64_t>, 2> values;
    std::array<std::atomic<bool>, 2> areFull, areAwaited;
};

/// The message that hands a connection to a helper. The handles are the helper's.
struct Handover {
    HANDLE memory, toParent, toChild;
    std::size_t size;
};

Handle duplicate(HANDLE handle)
{
    HANDLE copy = nullptr;
    DuplicateHandle(GetCurrentProcess(), handle, GetCurrentProcess(), &copy, 0, FALSE, DUPLICATE_SAME_ACCESS);
    return Handle(copy);
}

/// Returns the end to read from, and then the end to write to.
std::pair<Handle, Handle> newPipe()
{
    HANDLE reading = nullptr;
    HANDLE writing = nullptr;
    requireResource(CreatePipe(&reading, &writing, nullptr, 1 << 16));
    return {Handle(reading), Handle(writing)};
}

Handle openNothing()
{
    return requireHandle(
        CreateFileW(L"NUL", GENERIC_READ | GENERIC_WRITE, shareAll, nullptr, OPEN_EXISTING, 0, nullptr));
}

/// Quotes words so that the C library's parser gives them back. It doubles only those backslashes that precede a quote.
std::wstring commandLineOf(const std::vector<std::string>& words)
{
    std::string line;
    for (const std::string& word : words) {
        line += line.empty() ? "\"" : " \"";
        std::size_t backslashes = 0;
        for (const char letter : word) {
            line.append(letter == '"' ? backslashes + 1 : 0, '\\') += letter;
            backslashes = letter == '\\' ? backslashes + 1 : 0;
        }
        line.append(backslashes, '\\') += '"';
    }
    return widened(line);
}

/// Windows itself would look in the working folder first, which may be a stranger's project.
std::filesystem::path findProgram(const std::string& name)
{
    if (const std::filesystem::path program(name); program.has_parent_path())
        return fullPath(lowered(name).ends_with(".exe") ? name : name + ".exe");
    if (const std::optional<std::filesystem::path> found = findInPath(name))
        return *found;
    throwError(ErrorCode::Io, "cannot start {}: it is in no folder of PATH", name);
}

/// Every process in this job ends when its last handle closes, which happens however this process dies.
Handle newJob()
{
    Handle job = requireHandle(CreateJobObjectW(nullptr, nullptr));
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    requireResource(SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof(limits)));
    return job;
}

DWORD creationFlagsFor(ChildProcess::Role role)
{
    const bool hasConsole = GetConsoleOutputCP() != 0;
    if (role == ChildProcess::Role::Tool) // A compiler without a console would open a window for each of its parts.
        return hasConsole ? 0 : CREATE_NO_WINDOW;
    return hasConsole && role == ChildProcess::Role::Helper ? CREATE_NEW_PROCESS_GROUP : DETACHED_PROCESS;
}

/// The process is in the job from its start, and inherits only its input and its output.
Handle startProcess(const std::vector<std::string>& command, DWORD flags, const std::filesystem::path& workingFolder,
                    HANDLE job, std::array<HANDLE, 2> streams)
{
    const std::filesystem::path program = findProgram(command.front());
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(nullptr, 2, 0, &size);
    std::vector<std::byte> room(size);
    STARTUPINFOEXW start{{}, reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(room.data())};
    requireResource(InitializeProcThreadAttributeList(start.lpAttributeList, 2, 0, &size));
    const std::unique_ptr<_PROC_THREAD_ATTRIBUTE_LIST, decltype(&DeleteProcThreadAttributeList)> attributes(
        start.lpAttributeList, DeleteProcThreadAttributeList);
    requireResource(UpdateProcThreadAttribute(attributes.get(), 0, PROC_THREAD_ATTRIBUTE_JOB_LIST,
                                              static_cast<void*>(&job), sizeof(job), nullptr, nullptr));
    requireResource(UpdateProcThreadAttribute(attributes.get(), 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                              static_cast<void*>(streams.data()), sizeof(streams), nullptr, nullptr));
    start.StartupInfo.cb = sizeof(start);
    start.StartupInfo.dwFlags = STARTF_USESTDHANDLES | STARTF_FORCEOFFFEEDBACK;
    start.StartupInfo.hStdInput = streams[0];
    start.StartupInfo.hStdOutput = start.StartupInfo.hStdError = streams[1];
    std::vector<std::string> words = command;
    words.front() = program.string();
    PROCESS_INFORMATION started{};
    if (CreateProcessW(
            program.c_str(), commandLineOf(words).data(), nullptr, nullptr, TRUE, flags | EXTENDED_STARTUPINFO_PRESENT,
            nullptr, workingFolder.empty() ? nullptr : workingFolder.c_str(), &start.StartupInfo, &started) == FALSE) {
        const std::string cause = describeError();
        throwError(ErrorCode::Io, "cannot start {}: {}", command.front(), cause);
    }
    CloseHandle(started.hThread);
    return Handle(started.hProcess);
}

} // namespace

struct Connection::State {
    Handle incoming, outgoing;
    /// A helper has none, since it does not outlive its parent.
    Handle peer;
    std::shared_ptr<Mailboxes> mailboxes;
    bool isParent;

    /// Returns WAIT_OBJECT_0 if a number has come. The event may still be set for a number that was taken at once.
    DWORD await(DWORD milliseconds) const
    {
        // A tile or the next request often comes at once, and sleeping and waking cost more than waiting for it.
        const auto latest = std::chrono::steady_clock::now() + std::chrono::microseconds(isParent ? 1000 : 200);
        while (!mailboxes->areFull[own()] && milliseconds > 0 && std::chrono::steady_clock::now() < latest)
            SwitchToThread();

        const std::array handles{incoming.get(), peer.get()};
        DWORD outcome = WAIT_OBJECT_0;
        mailboxes->areAwaited[own()] = true;
        while (!mailboxes->areFull[own()] && outcome == WAIT_OBJECT_0)
            outcome = WaitForMultipleObjects(peer ? 2 : 1, handles.data(), FALSE, milliseconds);
        mailboxes->areAwaited[own()] = false;
        return mailboxes->areFull[own()] ? WAIT_OBJECT_0 : outcome;
    }

    std::size_t own() const { return isParent ? 0 : 1; }
};

/// A helper reads its lifeline in place of a standard input.
struct ChildProcess::State {
    Handle job = newJob();
    Handle process, lifeline, output;
    bool hasEnded = false;
};

struct ParentProcess::State {
    Handle lifeline;
};

namespace {

Connection connectionOver(HANDLE memory, std::size_t size, Handle incoming, Handle outgoing, Handle peer)
{
    auto* start = static_cast<Mailboxes*>(MapViewOfFile(memory, FILE_MAP_WRITE, 0, 0, 0));
    requireResource(start != nullptr ? TRUE : FALSE);
    const bool isParent = peer != nullptr;
    return {std::make_shared<const Connection::State>(std::move(incoming), std::move(outgoing), std::move(peer),
                                                      std::shared_ptr<Mailboxes>(start, UnmapViewOfFile), isParent),
            {reinterpret_cast<std::byte*>(start + 1), size}};
}

} // namespace

void Connection::send(std::uint64_t value) const
{
    state_->mailboxes->values[1 - state_->own()] = value;
    state_->mailboxes->areFull[1 - state_->own()] = true;
    if (state_->mailboxes->areAwaited[1 - state_->own()])
        SetEvent(state_->outgoing.get());
}

std::optional<std::uint64_t> Connection::receive() const
{
    if (state_->await(INFINITE) != WAIT_OBJECT_0)
        return std::nullopt;
    state_->mailboxes->areFull[state_->own()] = false;
    return state_->mailboxes->values[state_->own()].load();
}

bool Connection::ready(std::chrono::milliseconds timeout) const
{
    return state_->await(static_cast<DWORD>(timeout.count())) != WAIT_TIMEOUT;
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): Linux changes its copy.
ChildProcess::ChildProcess(std::vector<std::string> command, Role role, const std::filesystem::path& workingFolder)
    : state_(std::make_unique<State>())
{
    precondition(!command.empty());
    Handle input;
    Handle output;
    if (role == Role::Tool) { // A pipe would fill up unless someone read it meanwhile.
        const std::filesystem::path file =
            userFolders().temporary / std::format("terrane-{}-{}.txt", GetCurrentProcessId(), static_cast<void*>(this));
        state_->output =
            requireHandle(CreateFileW(file.c_str(), GENERIC_READ | GENERIC_WRITE, shareAll, nullptr, CREATE_ALWAYS,
                                      FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, nullptr));
        output = duplicate(state_->output.get());
        input = openNothing();
    } else {
        std::tie(input, state_->lifeline) = newPipe();
    }
    if (role == Role::CapturedHelper)
        std::tie(state_->output, output) = newPipe();
    if (role == Role::Helper)
        output = duplicate(GetStdHandle(STD_ERROR_HANDLE));
    if (!output)
        output = openNothing();
    for (const Handle* stream : {&input, &output})
        requireResource(SetHandleInformation(stream->get(), HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT));
    state_->process =
        startProcess(command, creationFlagsFor(role), workingFolder, state_->job.get(), {input.get(), output.get()});
}

ChildProcess::~ChildProcess()
{
    if (!state_->hasEnded)
        std::ignore = attempt([this] { end(); });
}

Connection ChildProcess::connect(std::size_t sharedBytes) const
{
    const std::uint64_t size = sizeof(Mailboxes) + sharedBytes;
    const Handle memory =
        requireHandle(CreateFileMappingW(INVALID_HANDLE_VALUE, nullptr, PAGE_READWRITE, static_cast<DWORD>(size >> 32),
                                         static_cast<DWORD>(size), nullptr));
    Handle toParent = newEvent();
    Handle toChild = newEvent();
    const auto inChild = [this](const Handle& handle) {
        HANDLE copy = nullptr;
        DuplicateHandle(GetCurrentProcess(), handle.get(), state_->process.get(), &copy, 0, FALSE,
                        DUPLICATE_SAME_ACCESS);
        return copy;
    };
    const Handover handover{inChild(memory), inChild(toParent), inChild(toChild), sharedBytes};
    DWORD written = 0;
    WriteFile(state_->lifeline.get(), &handover, sizeof(handover), &written, nullptr);
    return connectionOver(memory.get(), sharedBytes, std::move(toParent), std::move(toChild),
                          requireHandle(duplicate(state_->process.get()).release()));
}

bool ChildProcess::wait(const std::stop_token& stop) const
{
    const std::stop_callback killer(stop, [this] { TerminateJobObject(state_->job.get(), 1); });
    DWORD status = 1;
    WaitForSingleObject(state_->process.get(), INFINITE);
    return GetExitCodeProcess(state_->process.get(), &status) != FALSE && status == 0;
}

std::string ChildProcess::output() const
{
    LARGE_INTEGER size{};
    if (GetFileSizeEx(state_->output.get(), &size) == FALSE || size.QuadPart == 0)
        return {};
    std::string text(static_cast<std::size_t>(size.QuadPart), '\0');
    OVERLAPPED fromStart{};
    DWORD count = 0;
    requireResource(ReadFile(state_->output.get(), text.data(), static_cast<DWORD>(text.size()), &count, &fromStart));
    std::erase(text, '\r');
    return text;
}

std::size_t ChildProcess::residentBytes() const
{
    PROCESS_MEMORY_COUNTERS counters{};
    GetProcessMemoryInfo(state_->process.get(), &counters, sizeof(counters));
    return counters.WorkingSetSize;
}

bool ChildProcess::isPaused() const
{
    BOOL isDebugged = FALSE;
    return CheckRemoteDebuggerPresent(state_->process.get(), &isDebugged) != FALSE && isDebugged != FALSE;
}

std::string ChildProcess::end()
{
    precondition(!std::exchange(state_->hasEnded, true));
    TerminateJobObject(state_->job.get(), 1);
    WaitForSingleObject(state_->process.get(), INFINITE);
    DWORD status = 0;
    GetExitCodeProcess(state_->process.get(), &status);
    removeLibraryCopiesOf(GetProcessId(state_->process.get()));
    switch (status) {
    case STATUS_ACCESS_VIOLATION: return "crashed with an access violation, a bad memory access";
    case STATUS_STACK_OVERFLOW: return "crashed with a stack overflow";
    case statusOfAbort: return "crashed from abort() or a failed assertion";
    case STATUS_INTEGER_DIVIDE_BY_ZERO: return "crashed from dividing by zero";
    case STATUS_ILLEGAL_INSTRUCTION: return "crashed with an illegal instruction";
    default:
        return status < 0x10000 ? std::format("ended its process with status {}", status)
                                : std::format("crashed with the exception {:#x}", status);
    }
}

OutputReader::Source OutputReader::sourceOf(ChildProcess& helper)
{
    if (!helper.state_->output)
        return {};
    return [pipe = std::shared_ptr<void>(std::move(helper.state_->output))](
               std::span<char> buffer) -> std::optional<std::size_t> {
        // An anonymous pipe cannot be waited for with a timeout.
        DWORD count = 0;
        for (int round = 0; round < 10; ++round, Sleep(20)) {
            if (PeekNamedPipe(pipe.get(), nullptr, 0, nullptr, &count, nullptr) == FALSE)
                return std::nullopt;
            if (count > 0 &&
                ReadFile(pipe.get(), buffer.data(), static_cast<DWORD>(buffer.size()), &count, nullptr) != FALSE)
                return count;
        }
        return 0;
    };
}

ParentProcess::ParentProcess() : state_(std::make_shared<const State>(duplicate(GetStdHandle(STD_INPUT_HANDLE))))
{
    if (GetFileType(state_->lifeline.get()) != FILE_TYPE_PIPE)
        throwError(ErrorCode::Io, "its input is no pipe");
    requireResource(std::freopen("NUL", "r", stdin) != nullptr ? TRUE : FALSE);
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    _set_error_mode(_OUT_TO_STDERR);
    std::ignore = setvbuf(stdout, nullptr, _IONBF, 0); // A helper is killed, so it never flushes at exit.
}

Connection ParentProcess::accept() const
{
    Handover handover{};
    if (DWORD count = 0; ReadFile(state_->lifeline.get(), &handover, sizeof(handover), &count, nullptr) == FALSE ||
                         count != sizeof(handover))
        TerminateProcess(GetCurrentProcess(), 0); // What this has started ends with the parent's job.
    const Handle memory = requireHandle(handover.memory);
    return connectionOver(memory.get(), handover.size, requireHandle(handover.toChild),
                          requireHandle(handover.toParent), nullptr);
}

} // namespace terrane
