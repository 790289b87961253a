package machine

import (
	"golang.org/x/sys/windows"
	"golang.org/x/sys/windows/registry"
)

func systemProcessorName() string {
	key, err := registry.OpenKey(registry.LOCAL_MACHINE, `HARDWARE\DESCRIPTION\System\CentralProcessor\0`, registry.QUERY_VALUE)
	if err != nil {
		return ""
	}
	defer func() { _ = key.Close() }()
	name, _, _ := key.GetStringValue("ProcessorNameString")
	return name
}

// canMap asks the system for memory, and gives it back untouched.
func canMap(bytes int) bool {
	memory, err := windows.VirtualAlloc(0, uintptr(bytes), windows.MEM_RESERVE|windows.MEM_COMMIT, windows.PAGE_READWRITE)
	return err == nil && windows.VirtualFree(memory, 0, windows.MEM_RELEASE) == nil
}
