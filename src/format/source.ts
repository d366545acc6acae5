export type { GridSyntax as GridSource } from './syntax';
export type { Span } from './text';
