"""A stand-in for the Windows registry, which keeps its rules about missing and nested keys."""

from contextlib import nullcontext


class Registry:
    HKEY_CURRENT_USER, REG_SZ, REG_EXPAND_SZ, REG_DWORD = "HKCU", 1, 2, 4

    def __init__(self):
        self.keys = {}

    def OpenKey(self, hive, key):
        if key not in self.keys:
            raise FileNotFoundError(key)
        return nullcontext(key)

    def CreateKey(self, hive, key):
        parts = key.split("\\")
        for depth in range(len(parts)):
            self.keys.setdefault("\\".join(parts[: depth + 1]), {})
        return nullcontext(key)

    def QueryValueEx(self, key, name):
        if name not in self.keys[key]:
            raise FileNotFoundError(name)
        return self.keys[key][name]

    def QueryInfoKey(self, key):
        return sum(other.rpartition("\\")[0] == key for other in self.keys), len(self.keys[key]), 0

    def SetValueEx(self, key, name, reserved, kind, value):
        self.keys[key][name] = value, kind

    def DeleteValue(self, key, name):
        del self.keys[key][name]

    def DeleteKey(self, hive, key):
        with self.OpenKey(hive, key):
            if self.QueryInfoKey(key)[0]:
                raise PermissionError(key)
            del self.keys[key]
