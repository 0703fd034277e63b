export const playground = {
  openLab: 'Open in the playground',
};
