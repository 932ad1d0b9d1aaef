// A stand-in for NVIDIA's management library, with an idle RTX 4080 SUPER.
// STUB_FAULT names a way to fail. -DOLD leaves out the newer functions, and
// -DANCIENT all but the start.
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int fault(const char *name) {
  const char *chosen = getenv("STUB_FAULT");
  return chosen && strcmp(chosen, name) == 0;
}

static void note(const char *call) {
  const char *path = getenv("STUB_LOG");
  FILE *log = path ? fopen(path, "a") : NULL;
  if (log) {
    fprintf(log, "%s %d\n", call, (int)getpid());
    fclose(log);
  }
}

int nvmlInit_v2(void) {
  note("init");
  printf("a driver may print");
  fflush(stdout);
  while (fault("hang")) sleep(1);
  if (fault("crash")) raise(SIGSEGV);
  if (fault("exit")) exit(0);
  return fault("not loaded") ? 9 : fault("mismatch") ? 18 : fault("unknown") ? 999 : 0;
}

int nvmlShutdown(void) {
  note("shutdown");
  if (fault("crash at shutdown")) abort();
  return 0;
}

#ifndef ANCIENT
typedef struct { unsigned long long total, free, used; } Memory;
typedef struct { char legacy[16]; unsigned domain, bus, device, id, subsystem; char address[32]; } PciInfo;

static int give(unsigned *out, unsigned value) { *out = value; return 0; }

int nvmlDeviceGetCount_v2(unsigned *count) { return give(count, fault("lost card") || fault("twins") ? 2 : 1); }

int nvmlDeviceGetHandleByIndex_v2(unsigned index, void **gpu) {
  static int card;
  *gpu = &card;
  return index == 0 || fault("twins") ? 0 : 15;
}

int nvmlDeviceGetName(void *gpu, char *name, unsigned size) {
  snprintf(name, size, "%s", fault("GB10") ? "NVIDIA GB10" : "NVIDIA GeForce RTX 4080 SUPER");
  return 0;
}

int nvmlDeviceGetMemoryInfo(void *gpu, Memory *memory) {
  *memory = (Memory){16376ULL << 20, 15348ULL << 20, 1028ULL << 20};
  return fault("GB10") ? 3 : 0;
}

int nvmlDeviceGetMaxClockInfo(void *gpu, int clock, unsigned *mhz) { return give(mhz, clock == 2 ? 11501 : 3105); }

#ifndef OLD
int nvmlSystemGetDriverVersion(char *version, unsigned size) {
  snprintf(version, size, "595.71.05");
  return 0;
}

int nvmlDeviceGetPciInfo_v3(void *gpu, PciInfo *pci) { return give(&pci->id, fault("GB10") ? 0x2e1210de : 0x270210de); }
int nvmlDeviceGetMemoryBusWidth(void *gpu, unsigned *bits) { return give(bits, fault("wrong bus") ? 128 : 256); }
int nvmlDeviceGetCudaComputeCapability(void *gpu, unsigned *major, unsigned *minor) { return give(major, 8) + give(minor, 9); }
int nvmlDeviceGetNumGpuCores(void *gpu, unsigned *cores) { return give(cores, 10240); }
int nvmlDeviceGetMaxPcieLinkGeneration(void *gpu, unsigned *generation) { return give(generation, 4); }
int nvmlDeviceGetMaxPcieLinkWidth(void *gpu, unsigned *lanes) { return give(lanes, 8); }
int nvmlDeviceGetEnforcedPowerLimit(void *gpu, unsigned *milliwatts) { return give(milliwatts, 300000); }
int nvmlDeviceGetMigMode(void *gpu, unsigned *current, unsigned *pending) { return give(current, fault("MIG")) + give(pending, fault("MIG pending")); }
#endif
#endif
