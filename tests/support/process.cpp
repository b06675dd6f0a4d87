#include "support/process.hpp"

#include "support/checks.hpp"
#include "system/conventions.hpp"
#include "system/files.hpp"
#include "system/program.hpp"

#include <QProcess>
#include <boost/json/parse.hpp>

namespace terrane::testing {

std::string terranePath()
{
    return (executableFolder() / "terrane").string() + std::string(conventions().programExtension);
}

void startProgram(QProcess& process, const Word& program, const Words& arguments, const Words& environment,
                  const std::filesystem::path& workingFolder)
{
    QProcessEnvironment variables = QProcessEnvironment::systemEnvironment();
    for (const std::string& entry : environment) {
        const QString text = QString::fromStdString(entry);
        if (text.contains('='))
            variables.insert(text.section('=', 0, 0), text.section('=', 1));
        else
            variables.remove(text);
    }
    process.setProcessEnvironment(variables);
    process.setWorkingDirectory(QString::fromStdString(workingFolder.string()));
    QStringList list;
    for (const std::string& argument : arguments)
        list.append(QString::fromStdString(argument));
    process.start(QString::fromStdString(program), list);
    BOOST_TEST_REQUIRE(process.waitForStarted());
}

Outcome finish(QProcess& process)
{
    process.waitForFinished(-1);
    return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1,
            process.readAllStandardOutput().toStdString(), process.readAllStandardError().toStdString()};
}

Outcome runProgram(const Word& program, const Words& arguments, const Words& environment)
{
    QProcess process;
    startProgram(process, program, arguments, environment);
    return finish(process);
}

boost::json::value runJson(Words arguments)
{
    arguments.emplace_back("--json");
    const Outcome outcome = run(arguments);
    BOOST_TEST_REQUIRE(outcome.status == 0, arguments.front()
                                                << " ended with " << outcome.status << ": " << outcome.errors);
    return boost::json::parse(outcome.output);
}

void checkRefusal(const Outcome& outcome, int status, std::string_view cause)
{
    BOOST_TEST_INFO_SCOPE(cause << " in " << outcome.errors);
    BOOST_TEST(outcome.status == status);
    BOOST_TEST(std::ranges::count(outcome.errors, '\n') == 1);
    BOOST_TEST(mentions(outcome.errors, cause));
}

} // namespace terrane::testing
