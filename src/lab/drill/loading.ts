/** Shows the sign in `box` until `coming` has come, or has failed to. */
export function whileLoading<Value>(box: Element, coming: Promise<Value>): Promise<Value> {
  box.ariaBusy = 'true';
  return coming.finally(() => {
    box.ariaBusy = null;
  });
}
