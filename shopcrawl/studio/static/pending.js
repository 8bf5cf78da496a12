// Only the result is replaced, so that a message above it stays.
let response;
do {
  await new Promise((resolve) => setTimeout(resolve, 700));
  response = await fetch(location.href);
} while (response.status === 202);
const result = new DOMParser().parseFromString(await response.text(), "text/html").getElementById("result");
if (result) document.getElementById("result").replaceWith(result);
else location.reload();
