#include <fmt/format.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <csignal>

#include "cli/lab.hpp"

namespace roomlab::testing {
namespace {

const bool kCanRunSlurm = geteuid() == 0 && std::filesystem::exists("/usr/sbin/slurmctld") &&
                          std::filesystem::exists("/usr/sbin/slurmd");

int unused_port() {
  const int socket = ::socket(AF_INET, SOCK_STREAM, 0);
  sockaddr_in address{
      .sin_family = AF_INET, .sin_port = 0, .sin_addr = {htonl(INADDR_LOOPBACK)}, .sin_zero = {}};
  socklen_t size = sizeof address;
  REQUIRE(bind(socket, reinterpret_cast<sockaddr*>(&address), size) == 0);
  getsockname(socket, reinterpret_cast<sockaddr*>(&address), &size);
  close(socket);
  return ntohs(address.sin_port);
}

/// A real Slurm with one node, which listens on loopback only.
struct Cluster : Lab {
  std::optional<Child> controller;
  std::optional<Child> node;

  Cluster() {
    std::string host = ask({"hostname", "-s"});
    host.pop_back();
    folder.write("state/.keep", "");
    const std::string configuration =
        fmt::format(R"(ClusterName=test
SlurmctldHost={0}(127.0.0.1)
SlurmctldPort={2}
AuthType=auth/none
CredType=cred/none
SlurmUser=root
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
JobAcctGatherType=jobacct_gather/none
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SelectType=select/cons_tres
SelectTypeParameters=CR_Core
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
ReturnToService=2
StateSaveLocation={1}
SlurmdSpoolDir={1}
SlurmctldPidFile={1}/controller.pid
SlurmdPidFile={1}/node.pid
NodeName={0} NodeAddr=127.0.0.1 Port={3} CPUs=8
PartitionName=main Nodes=ALL Default=YES State=UP
)",
                    host, (folder / "state").string(), unused_port(), unused_port());
    setenv("SLURM_CONF", folder.write("slurm.conf", configuration).c_str(), 1);
    controller.emplace(std::vector<std::string>{"/usr/sbin/slurmctld", "-D"}, folder.path());
    node.emplace(std::vector<std::string>{"/usr/sbin/slurmd", "-D"}, folder.path());
    wait_until([&] { return mentions(ask({"sinfo"}), "idle"); });
  }
  ~Cluster() {
    controller->send(SIGTERM);
    controller->wait();
    unsetenv("SLURM_CONF");
  }

  std::string ask(const std::vector<std::string>& arguments) const {
    return Child(arguments, folder.path()).wait().out;
  }
};

TEST_CASE_FIXTURE(Cluster, "a sweep on Slurm gives the bytes of a local run" * doctest::skip(!kCanRunSlurm)) {
  folder.write(
      "corpora/rooms.toml",
      "format = 'simulated'\nsimulate = 'views'\nviews = {train_rooms = 1, test_rooms = 1, frames = 1}");
  folder.write("e.toml", R"(stages.rooms = {type = "import", corpus = "rooms"}
    stages.sum = {type = "command", inputs = "rooms.corpus", run = ["sh", "-c", "cksum < {input} > {output}"]}
    export = {"rooms.sqlite" = "rooms.corpus", sum = "sum.output"}
    sweep.seed = [1, 2]
    resources = {time = "5", rooms.cpus = 2})");
  const Exit remote = roomlab({"run", "e.toml", "--executor", "slurm", "--out", "remote"});
  REQUIRE_MESSAGE(remote.code == 0, remote.err);
  CHECK(mentions(remote.err, "4 stages computed"));
  CHECK(mentions(ask({"squeue", "-h", "-r", "-t", "all", "-o", "%i has %C"}), "1_1 has 2"));

  REQUIRE(roomlab({"run", "e.toml", "--recompute", "--out", "local"}).code == 0);
  for (const std::string file :
       {"metrics.json", "seed=1.rooms.sqlite", "seed=2.rooms.sqlite", "seed=2.sum"}) {
    CHECK((read("remote/" + file) == read("local/" + file)));
  }
}

TEST_CASE_FIXTURE(Cluster, "Slurm jobs that fail or are cancelled are reported, and a rerun resumes" *
                               doctest::skip(!kCanRunSlurm)) {
  folder.write("job.sh", R"sh(cd "$(dirname "$0")"
    if [ $1 != 1 ] && [ ! -e mended ]; then
      [ $1 = 2 ] && { echo out of luck; exit 3; }
      printf %s_%s $SLURM_ARRAY_JOB_ID $SLURM_ARRAY_TASK_ID > id; mv id sleeper; sleep 100
    fi)sh");
  folder.write("e.toml",
               "stages.s = {type = 'command', run = ['sh', 'job.sh', '{seed}'], outputs = "
               "[]}\nsweep.seed = [1, 2, 3]");
  const std::vector<std::string> run = {"run", "e.toml", "--executor", "slurm"};

  Child first(command(run), folder.path());
  wait_until([&] { return has("sleeper"); });
  ask({"scancel", read("sleeper")});
  const Exit failed = first.wait();
  CHECK(failed.code == 1);
  CHECK(mentions(failed.err, "ended as FAILED"));
  CHECK(mentions(failed.err, "out of luck"));
  CHECK(mentions(failed.err, "ended as CANCELLED"));

  std::filesystem::remove(folder / "sleeper");
  Child second(command(run), folder.path());
  wait_until([&] { return has("sleeper"); });
  second.send(SIGINT);
  CHECK(mentions(second.wait().err, "the jobs are cancelled"));
  CHECK(ask({"squeue", "-h", "-t", "RUNNING,PENDING"}).empty());

  folder.write("mended", "");
  CHECK(mentions(roomlab(run).err, "2 stages computed, 1 cached"));
}

}  // namespace
}  // namespace roomlab::testing
