wang-tan:
  type: article
  title: Tractable and near-optimal adversarial algorithms for robust estimation in contaminated Gaussian models
  author: ["Wang, Ziyue", "Tan, Zhiqiang"]
  date: 2021
  genre: Preprint
gao:
  type: article
  title: Robust regression via multivariate regression depth
  author: "Gao, Chao"
  date: 2017
  genre: Preprint
gao-yao-zhu:
  type: repository
  title: "Generative adversarial nets for robust scatter estimation: a proper scoring rule perspective (the authors' code)"
  author: ["Gao, Chao", "Yao, Yuan", "Zhu, Weizhi"]
  date: 2019
  url: https://github.com/zhuwzh/Robust-GAN-Scatter
