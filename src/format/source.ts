export type { GridSyntax as GridSource } from './syntax';
