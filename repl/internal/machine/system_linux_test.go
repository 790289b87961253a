package machine

import (
	"testing"
	"testing/fstest"
)

func files(contents map[string]string) fstest.MapFS {
	root := fstest.MapFS{}
	for name, text := range contents {
		root[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return root
}

func TestProcessorName(t *testing.T) {
	for cpuinfo, want := range map[string]string{
		"processor\t: 0\nmodel name\t: Some CPU @ 2GHz\n":                                 "Some CPU @ 2GHz",
		"CPU implementer\t: 0x41\nCPU part\t: 0xd0b\nModel\t\t: Raspberry Pi 5 Model B\n": "Cortex-A76, Raspberry Pi 5 Model B",
		"CPU implementer : 0x41\nCPU part : 0xd05\nCPU part : 0xd05\nCPU part : 0xd0b\n":  "Cortex-A55 + Cortex-A76",
		"CPU implementer\t: 0x61\nCPU part\t: 0xd03\n":                                    "",
		"isa\t\t: rv64imafdc\nuarch\t\t: sifive,u74-mc\n":                                 "sifive,u74-mc",
	} {
		if got := linuxProcessorName(files(map[string]string{"proc/cpuinfo": cpuinfo})); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestCPUQuota(t *testing.T) {
	for want, contents := range map[float64]map[string]string{
		unlimited: {"proc/self/cgroup": "0::/\n", "sys/fs/cgroup/cpu.max": "max 100000\n"},
		1.5: {
			"proc/self/cgroup": "0::/pod/box\n", "sys/fs/cgroup/pod/box/cpu.max": "400000 100000\n",
			"sys/fs/cgroup/pod/cpu.max": "150000 100000\n",
		},
		2: {
			"proc/self/cgroup": "5:cpuset:/\n4:cpuacct,cpu:/x\n", "sys/fs/cgroup/cpuset/tasks": "",
			"sys/fs/cgroup/cpu,cpuacct/x/cpu.cfs_quota_us": "200000\n", "sys/fs/cgroup/cpu,cpuacct/x/cpu.cfs_period_us": "100000\n",
			"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us": "-1\n", "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us": "100000\n",
		},
		0.5: {
			"proc/self/cgroup":                           "5:memory:/x\n4:cpu,cpuacct:/docker/x\n",
			"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us": "50000\n", "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us": "100000\n",
		},
	} {
		if got := linuxCPUQuota(files(contents)); got != want {
			t.Errorf("got %g, want %g", got, want)
		}
	}
}

func TestMemoryAndThreadQuotas(t *testing.T) {
	for _, contents := range []map[string]string{{
		"proc/self/cgroup": "0::/box\n", "sys/fs/cgroup/box/memory.max": "max\n", "sys/fs/cgroup/memory.max": "5000\n",
		"sys/fs/cgroup/box/pids.max": "100\n", "sys/fs/cgroup/box/pids.current": "30\n",
	}, {
		"proc/self/cgroup": "2:memory:/box\n1:pids:/\n0::/\n", "sys/fs/cgroup/memory/box/memory.limit_in_bytes": "5000\n",
		"sys/fs/cgroup/pids/pids.max": "80\n", "sys/fs/cgroup/pids/pids.current": "10\n",
	}} {
		if bytes, threads := linuxMemoryQuota(files(contents)), linuxThreadQuota(files(contents)); bytes != 5000 || threads != 70 {
			t.Errorf("got %g bytes and %g threads from %v", bytes, threads, contents)
		}
	}
}

func TestThreadsOfOthers(t *testing.T) {
	root := files(map[string]string{
		"proc/1/status": "Name:\tinit\nPid:\t1\nUid:\t0\t1000\t0\t0\nThreads:\t1\n",
		"proc/7/status": "Name:\tus\nPid:\t7\nUid:\t1000\t1000\t1000\t1000\nThreads:\t5\n",
		"proc/8/status": "Name:\tbrowser\nPid:\t8\nPPid:\t7\nUid:\t1000\t0\t0\t0\nThreads:\t40\n",
	})
	if got := threadsOfOthers(root, 1000, 7); got != 40 {
		t.Errorf("got %g, want 40", got)
	}
}
