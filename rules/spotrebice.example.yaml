# A sample shop with no rules: the offer and the parameters are found without any.
start_urls: [https://spotrebice.example/]
mirror: data/sites/spotrebice.example
