/** The name by which each system's usual installer makes Python known. */
export const PYTHON = process.platform === 'win32' ? 'py' : 'python3';
