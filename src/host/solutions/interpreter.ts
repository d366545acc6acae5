import { PVSC_EXTENSION_ID, PythonExtension } from '@vscode/python-extension';
import { extensions, Uri } from 'vscode';

/** What we use of Python Environments' API. Its package, @vscode/python-environments, needs Node 22. */
interface EnvironmentsApi {
  getEnvironment(scope: Uri): Promise<{ execInfo: { run: { executable: string } } } | undefined>;
}

/**
 * The interpreter that the user has selected for a file. Python Environments is asked first, since
 * it owns the picker where it is in use. Without an answer, the checker searches for a Python.
 */
export async function selectedPython(path: string): Promise<string | undefined> {
  for (const ask of [askEnvironmentsExtension, askPythonExtension]) {
    const python = await ask(Uri.file(path)).catch(() => undefined);
    if (python) return python;
  }
  return undefined;
}

async function askEnvironmentsExtension(file: Uri): Promise<string | undefined> {
  const api = await extensions
    .getExtension<EnvironmentsApi | undefined>('ms-python.vscode-python-envs')
    ?.activate();
  return (await api?.getEnvironment(file))?.execInfo.run.executable;
}

async function askPythonExtension(file: Uri): Promise<string | undefined> {
  if (!extensions.getExtension(PVSC_EXTENSION_ID)) return undefined;
  const { environments } = await PythonExtension.api();
  const selected = await environments.resolveEnvironment(
    environments.getActiveEnvironmentPath(file),
  );
  return selected?.executable.uri?.fsPath;
}
