import { PVSC_EXTENSION_ID, PythonExtension } from '@vscode/python-extension';
import { extensions, type Uri } from 'vscode';

/** The interpreter that the Python extension has selected for a file, if it is installed. */
export async function selectedPython(file: Uri): Promise<string | undefined> {
  if (!extensions.getExtension(PVSC_EXTENSION_ID)) return undefined;
  const { environments } = await PythonExtension.api();
  const selected = await environments.resolveEnvironment(
    environments.getActiveEnvironmentPath(file),
  );
  return selected?.executable.uri?.fsPath;
}
